package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"qauto-mcp/internal/models"
)

// Users returns every account, by email. The built-in owner comes first while it has none.
func (r Reader) Users(ctx context.Context) ([]User, error) {
	users, err := all(ctx, r, userFields, `SELECT `+userColumns+` FROM user_accounts`)
	// The two databases would sort differently.
	slices.SortFunc(users, func(a, b User) int { return cmp.Compare(a.Email, b.Email) })
	return users, err
}

// AddUsers adds all of these accounts, or none. The error may be ErrEmailTaken.
func (s *Store) AddUsers(ctx context.Context, users []User) error {
	return s.transact(ctx, func(ctx context.Context, tx Tx) error {
		for _, user := range users {
			if _, err := tx.addUser(ctx, user); err != nil {
				return err
			}
		}
		return nil
	})
}

// DeleteUsers deletes all of these accounts, or none.
func (s *Store) DeleteUsers(ctx context.Context, users []models.User) error {
	// This is the order in which a member's write locks its two accounts.
	users = slices.SortedFunc(slices.Values(users), func(a, b models.User) int { return cmp.Compare(a.ID, b.ID) })
	return s.transact(ctx, func(ctx context.Context, tx Tx) error {
		for _, user := range users {
			tx.user = user.ID
			if err := tx.DeleteUser(ctx); err != nil {
				return err
			}
		}
		return nil
	})
}

// NoteSignIn keeps the time of an account's latest sign-in, which outlives its session.
func (tx Tx) NoteSignIn(ctx context.Context, now time.Time) error {
	return tx.exec(ctx, `UPDATE user_accounts SET signed_in_at = $2 WHERE id = $1`, tx.user, now.Unix())
}

// LastUse returns an account's latest sign-in, refreshed token or change by a tool, or the zero time.
// Reads do not count, because noting them would turn each read into a write.
func (r Reader) LastUse(ctx context.Context, user Access) (time.Time, error) {
	latest, err := one(ctx, r, column[int64], `SELECT MAX(at) FROM (
		SELECT signed_in_at AS at FROM user_accounts WHERE id = $1
		UNION ALL SELECT made_at FROM changes WHERE user_id IN ($1, $2) AND made_by = $1 UNION ALL SELECT 0) times`,
		user.Actor, user.Owner)
	if err != nil {
		return time.Time{}, err
	}
	grants, err := all(ctx, r, grantFields, `SELECT `+grantColumns+` FROM app_grants
		WHERE sid_hash IN (SELECT sid_hash FROM user_sessions WHERE user_id = $1)`, user.Actor)
	for _, grant := range grants {
		latest = max(latest, grant.Retired[0])
	}
	if latest == 0 {
		return time.Time{}, err
	}
	return time.Unix(latest, 0), err
}

// DeleteSessions ends all of the account's sessions, and its grants with them.
func (tx Tx) DeleteSessions(ctx context.Context) error {
	return tx.exec(ctx, `DELETE FROM user_sessions WHERE user_id = $1`, tx.user)
}

// DeleteCars deletes all of the account's cars with their records. Undo does not learn of it.
func (tx Tx) DeleteCars(ctx context.Context) error {
	return tx.exec(ctx, `DELETE FROM cars WHERE user_id = $1`, tx.user)
}

// ForgetChanges deletes what undo kept of the account.
func (tx Tx) ForgetChanges(ctx context.Context) error {
	if err := tx.exec(ctx, `DELETE FROM changes WHERE user_id = $1`, tx.user); err != nil {
		return err
	}
	return tx.exec(ctx, `DELETE FROM file_contents WHERE user_id = $1 AND `+hasNoFile, tx.user)
}
