package store

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
)

// KeptCredentials says which emails, passwords and members outlived a restore.
type KeptCredentials struct {
	// Compared is false if there was no replaced garage, or if its accounts could not be read.
	Compared bool
	// Newer has the emails of the accounts whose email or password is not the backup's.
	Newer []string
	// Taken has the newer emails that could not be kept, because another account of the backup has them.
	Taken []string
	// Ended are the backup's memberships that did not come back.
	Ended []Membership
}

// replacedGarage is what a restore takes from the garage that it replaces. It is empty if that could not be read.
type replacedGarage struct {
	credentials []credentials
	memberships []membership
}

func (r Reader) asReplaced(ctx context.Context) (replaced replacedGarage, err error) {
	if replaced.credentials, err = r.credentials(ctx); err != nil {
		return replaced, err
	}
	replaced.memberships, err = r.memberships(ctx)
	return replaced, err
}

// identityVersion is the first format whose accounts have an identity. It also renamed the tables of this file.
const identityVersion = 3

// credentials are an account's, in any storage format.
type credentials struct {
	id                    models.ID
	identity, email, hash string
	changedAt             int64
}

// predatesIdentities is true for an account whose identity is the start of a bcrypt hash.
func (c credentials) predatesIdentities() bool { return strings.HasPrefix(c.identity, "$") }

func (r Reader) credentials(ctx context.Context) ([]credentials, error) {
	version, err := r.version(ctx)
	if err != nil {
		return nil, err
	}
	source := `identity, credentials_changed_at FROM user_accounts`
	if version < identityVersion {
		source = `substr(password_hash, 1, 29), 0 FROM users` // the identity that an upgrade would give it
	}
	fields := func(c *credentials) []any { return []any{&c.id, &c.email, &c.hash, &c.identity, &c.changedAt} }
	return all(ctx, r, fields, `SELECT id, COALESCE(email, ''), password_hash, `+source+` ORDER BY id`)
}

// secureRestored takes from a restored garage what must not come back: sign-ins, invite codes, removed members, and
// credentials that have been replaced. It leaves the format as it is.
func (s *Store) secureRestored(ctx context.Context, replaced replacedGarage) (kept KeptCredentials, err error) {
	err = s.transact(ctx, func(ctx context.Context, tx Tx) error {
		version, err := tx.version(ctx)
		if err != nil {
			return err
		}
		if err := tx.endAllSignIns(ctx, version); err != nil {
			return err
		}
		restored, err := tx.credentials(ctx)
		if err != nil {
			return err
		}
		newest := newestCredentials(restored, replaced.credentials)
		kept = KeptCredentials{Compared: replaced.credentials != nil, Taken: settleEmails(newest, restored)}
		var changed []credentials
		for i, account := range newest {
			if account.email != restored[i].email || account.hash != restored[i].hash {
				changed = append(changed, account)
				kept.Newer = append(kept.Newer, cmp.Or(account.email, models.OwnerAccount))
			}
		}
		if err := tx.saveCredentials(ctx, version, changed); err != nil {
			return err
		}
		kept.Ended, err = tx.endOldSharing(ctx, version, replaced.memberships)
		return err
	})
	return kept, err
}

// newestCredentials returns the restored accounts, each with the newer credentials of the two garages.
func newestCredentials(restored, replaced []credentials) []credentials {
	byID := map[models.ID]credentials{} // an account keeps its id in every copy of its garage
	for _, account := range replaced {
		byID[account.id] = account
	}
	newest := slices.Clone(restored)
	for i, account := range restored {
		if other, found := byID[account.id]; found && other.replaces(account) {
			newest[i] = other
		}
	}
	return newest
}

// replaces reports whether these are the same account's credentials as a backup has, and no older.
func (c credentials) replaces(backup credentials) bool {
	if c.identity == backup.identity {
		return c.identity != "" && c.changedAt >= backup.changedAt
	}
	// In the older formats a new password also changes the identity, and no time is kept. So the email decides.
	return c.predatesIdentities() && backup.predatesIdentities() && c.email == backup.email
}

// settleEmails gives an account its restored email back if its newer one is another's, and returns those newer ones.
func settleEmails(newest, restored []credentials) (taken []string) {
	for settled := false; !settled; { // an email that is given back may be a third account's newer one
		holders := map[string]int{}
		for _, account := range newest {
			holders[account.email]++
		}
		settled = true
		for i, account := range newest {
			if holders[account.email] > 1 && account.email != restored[i].email {
				taken = append(taken, account.email)
				newest[i].email, settled = restored[i].email, false
			}
		}
	}
	return taken
}

// endAllSignIns also ends the session handles, because each holds a session, and the calendar addresses,
// because one may have been replaced since the backup.
func (tx Tx) endAllSignIns(ctx context.Context, version int) error {
	tables := []string{"user_sessions", "app_grants", "calendars"}
	switch version {
	case 1:
		tables = []string{"sessions"}
	case 2:
		tables = []string{"sessions", "grants"}
	}
	for _, table := range tables {
		if err := tx.exec(ctx, `DELETE FROM `+table); err != nil {
			return err
		}
	}
	return nil
}

func (tx Tx) saveCredentials(ctx context.Context, version int, accounts []credentials) error {
	save := func(c credentials) error {
		if version < identityVersion {
			return tx.exec(ctx, `UPDATE users SET email = NULLIF($2, ''), password_hash = $3 WHERE id = $1`,
				c.id, c.email, c.hash)
		}
		return tx.exec(ctx, `UPDATE user_accounts SET email = NULLIF($2, ''), password_hash = $3,
			credentials_changed_at = $4 WHERE id = $1`, c.id, c.email, c.hash, c.changedAt)
	}
	// The emails are freed first, because two accounts may have swapped theirs.
	for _, account := range accounts {
		if err := save(credentials{id: account.id}); err != nil {
			return err
		}
	}
	for _, account := range accounts {
		if err := save(account); err != nil {
			return err
		}
	}
	return nil
}
