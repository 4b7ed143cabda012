package store

import (
	"context"
	"time"

	"qauto-mcp/internal/models"
)

// maxGrants is how many grants an account keeps. One more ends the grant that has been idle for longest.
const maxGrants = 50

// Grant is one app's access to one account. On the local garage it ends with its session.
type Grant struct {
	ID string
	// Account has been through models.FoldEmail.
	Account string
	App     string
	// Secrets are encrypted with a key that is never stored.
	Secrets string
	// Generation counts the refresh tokens that have been issued.
	Generation int64
	// Retired says when each of the latest generations was replaced, newest first. Times are Unix seconds.
	Retired   [32]int64
	ExpiresAt int64
}

const grantColumns = `id, account, app, secrets, generation, retired, expires_at`

func grantFields(g *Grant) []any {
	return []any{&g.ID, &g.Account, &g.App, &g.Secrets, &g.Generation, asJSON(&g.Retired), &g.ExpiresAt}
}

// Grant returns a grant that has not expired, or ErrNotFound.
func (r Reader) Grant(ctx context.Context, id string, now time.Time) (Grant, error) {
	return one(ctx, r, grantFields, `SELECT `+grantColumns+` FROM app_grants WHERE id = $1 AND expires_at > $2`, id,
		now.Unix())
}

// ConnectedApps names the app of each grant to an account of the local garage, if that app has fetched its tokens.
func (r Reader) ConnectedApps(ctx context.Context, user models.ID, now time.Time) ([]string, error) {
	return all(ctx, r, column[string], `SELECT app FROM user_sessions JOIN app_grants USING (sid_hash)
		WHERE user_id = $1 AND generation > 0 AND app_grants.expires_at > $2`, user, now.Unix())
}

// AddGrant stores a grant, and purges those that have expired or are too many.
// localSID is its session on the local garage, if it has one. If that has just ended, the error is ErrNotFound.
func (s *Store) AddGrant(ctx context.Context, grant Grant, localSID string, now time.Time) error {
	return s.transact(ctx, func(ctx context.Context, tx Tx) error {
		var sidHash *string
		if localSID != "" {
			sidHash = new(hashSecret(localSID))
			_, err := one(ctx, tx.Reader, column[models.ID],
				`UPDATE user_sessions SET expires_at = $2 WHERE sid_hash = $1 RETURNING user_id`, sidHash, grant.ExpiresAt)
			if err != nil {
				return err
			}
		}
		if err := tx.purgeGrants(ctx, grant.Account, now); err != nil {
			return err
		}
		return tx.exec(ctx, `INSERT INTO app_grants (`+grantColumns+`, sid_hash) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			append(grantFields(&grant), sidHash)...)
	})
}

// purgeGrants makes room for one more grant of an account.
func (tx Tx) purgeGrants(ctx context.Context, account string, now time.Time) error {
	if err := tx.exec(ctx, `DELETE FROM app_grants WHERE expires_at <= $1`, now.Unix()); err != nil {
		return err
	}
	return tx.keepLatestGrants(ctx, account, maxGrants-1)
}

// RotateGrant stores a grant's next generation and its new expiry. If the stored grant is not
// the generation before, because another request was quicker, the error is ErrNotFound.
func (s *Store) RotateGrant(ctx context.Context, next Grant) error {
	return s.transact(ctx, func(ctx context.Context, tx Tx) error {
		// The session is locked first, as it is when its deletion reaches the grant. The other order could deadlock.
		err := tx.exec(ctx, `UPDATE user_sessions SET expires_at = $2
			WHERE sid_hash = (SELECT sid_hash FROM app_grants WHERE id = $1)`, next.ID, next.ExpiresAt)
		if err != nil {
			return err
		}
		_, err = one(ctx, tx.Reader, column[string], `UPDATE app_grants SET generation = $2, retired = $3, expires_at = $4
			WHERE id = $1 AND generation + 1 = $2 RETURNING id`,
			next.ID, next.Generation, asJSON(&next.Retired), next.ExpiresAt)
		return err
	})
}

// SaveGrantSecrets replaces a grant's secrets.
func (s *Store) SaveGrantSecrets(ctx context.Context, id, secrets string) error {
	return s.transact(ctx, func(ctx context.Context, tx Tx) error {
		return tx.exec(ctx, `UPDATE app_grants SET secrets = $2 WHERE id = $1`, id, secrets)
	})
}

// DeleteGrant ends a grant and its session.
func (s *Store) DeleteGrant(ctx context.Context, id string) error {
	return s.transact(ctx, func(ctx context.Context, tx Tx) error { return tx.deleteGrant(ctx, id) })
}

// DeleteGrants ends all grants to an email, on any backend. On the local garage, ending an account's sessions does this
// too.
func (s *Store) DeleteGrants(ctx context.Context, email string) error {
	return s.transact(ctx,
		func(ctx context.Context, tx Tx) error { return tx.keepLatestGrants(ctx, models.FoldEmail(email), 0) })
}

// keepLatestGrants deletes an account's grants, except for the few that were used last.
func (tx Tx) keepLatestGrants(ctx context.Context, account string, keep int) error {
	ids, err := all(ctx, tx.Reader, column[string],
		`SELECT id FROM app_grants WHERE account = $1 ORDER BY expires_at DESC`, account)
	if err != nil || len(ids) <= keep {
		return err
	}
	for _, id := range ids[keep:] {
		if err := tx.deleteGrant(ctx, id); err != nil {
			return err
		}
	}
	return nil
}

func (tx Tx) deleteGrant(ctx context.Context, id string) error {
	if err := tx.exec(ctx, `DELETE FROM user_sessions WHERE sid_hash = (SELECT sid_hash FROM app_grants WHERE id = $1)`,
		id); err != nil {
		return err
	}
	return tx.exec(ctx, `DELETE FROM app_grants WHERE id = $1`, id)
}
