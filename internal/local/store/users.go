package store

import (
	"context"
	"errors"

	"qauto-mcp/internal/models"
)

// OwnerID is the built-in owner, whom the first migration adds with no email and no password.
const OwnerID models.ID = 1

// Account is the part of a User that undo may keep and put back: no email and no password.
type Account struct {
	models.Profile
	models.Settings
}

var accounts = table[Account]{
	name: "users", owner: "id",
	columns: `id, name, last_name, date_birth, country, currency, distance_units, volume_unit`,
	fields: func(a *Account) []any {
		return []any{&a.UserID, &a.Name, &a.LastName, &a.DateBirth, &a.Country, &a.Currency, &a.DistanceUnits, &a.VolumeUnit}
	},
	edits: func(e *Edits) *[]Edit[Account] { return &e.Accounts },
}

// User is an account with its credentials.
type User struct {
	Account
	// Email has been through models.FoldEmail.
	Email        string
	PasswordHash string
}

var userColumns = accounts.columns + `, COALESCE(email, ''), password_hash`

func userFields(u *User) []any { return append(accounts.fields(&u.Account), &u.Email, &u.PasswordHash) }

// User returns an account, or ErrAccountGone.
func (r Reader) User(ctx context.Context, id models.ID) (User, error) {
	user, err := one(ctx, r, userFields, `SELECT `+userColumns+` FROM users WHERE id = $1`, id)
	if errors.Is(err, ErrNotFound) {
		err = ErrAccountGone
	}
	return user, err
}

// UserByEmail returns the account that has an email, if there is one.
func (r Reader) UserByEmail(ctx context.Context, email string) (user User, found bool, err error) {
	return first(all(ctx, r, userFields, `SELECT `+userColumns+` FROM users WHERE email = $1`, email))
}

// AddUser adds an account together with its first session, or returns ErrEmailTaken.
func (s *Store) AddUser(ctx context.Context, user User, session Session) (added User, err error) {
	err = s.transact(ctx, func(ctx context.Context, tx Tx) error {
		if added, err = tx.addUser(ctx, user); err != nil {
			return err
		}
		if err := tx.NoteSignIn(ctx, added.UserID, session.Start); err != nil {
			return err
		}
		return tx.AddSession(ctx, added.UserID, session)
	})
	return added, err
}

func (tx Tx) addUser(ctx context.Context, user User) (User, error) {
	if err := tx.checkEmailFree(ctx, user); err != nil {
		return User{}, err
	}
	return one(ctx, tx.Reader, userFields,
		`INSERT INTO users (email, password_hash, name, last_name) VALUES ($1, $2, $3, $4) RETURNING `+userColumns,
		user.Email, user.PasswordHash, user.Name, user.LastName)
}

// SaveUser replaces an account's fields, or returns ErrEmailTaken.
func (tx Tx) SaveUser(ctx context.Context, u User) error {
	if err := tx.checkEmailFree(ctx, u); err != nil {
		return err
	}
	if err := tx.exec(ctx, `UPDATE users SET email = NULLIF($2, ''), password_hash = $3 WHERE id = $1`, u.UserID, u.Email, u.PasswordHash); err != nil {
		return err
	}
	return accounts.save(ctx, tx, u.UserID, u.Account)
}

// Revision is how many changes an account has had, and the key of the latest if it had one.
type Revision struct {
	Number int64
	Key    string
}

// Revision returns an account's revision. That of a deleted account is 0.
func (r Reader) Revision(ctx context.Context, id models.ID) (Revision, error) {
	fields := func(r *Revision) []any { return []any{&r.Number, &r.Key} }
	revision, _, err := first(all(ctx, r, fields, `SELECT revision, revised_by FROM users WHERE id = $1`, id))
	return revision, err
}

// RaiseRevision counts one more change, which has this key, and returns the new revision.
func (tx Tx) RaiseRevision(ctx context.Context, id models.ID, key string) (int64, error) {
	return one(ctx, tx.Reader, column[int64], `UPDATE users SET revision = revision + 1, revised_by = $2 WHERE id = $1 RETURNING revision`, id, key)
}

// DeleteUser deletes an account with its sessions, its records and what undo kept.
func (tx Tx) DeleteUser(ctx context.Context, id models.ID) error {
	return tx.exec(ctx, `DELETE FROM users WHERE id = $1`, id)
}

func (tx Tx) checkEmailFree(ctx context.Context, user User) error {
	holder, found, err := tx.UserByEmail(ctx, user.Email)
	if found && holder.UserID != user.UserID {
		return ErrEmailTaken
	}
	return err
}
