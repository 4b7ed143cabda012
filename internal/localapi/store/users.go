package store

import (
	"context"
	"errors"

	"qauto-mcp/internal/models"
)

// OwnerID is the built-in owner, whom the first migration adds with no email and no password.
const OwnerID models.ID = 1

// User is an account.
type User struct {
	models.Profile
	models.Settings
	// Email has been through models.FoldEmail.
	Email        string
	PasswordHash string
}

const userColumns = `id, COALESCE(email, ''), password_hash, name, last_name, date_birth, country, currency, distance_units`

func userFields(u *User) []any {
	return []any{&u.UserID, &u.Email, &u.PasswordHash, &u.Name, &u.LastName, &u.DateBirth, &u.Country, &u.Currency, &u.DistanceUnits}
}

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
		if err := tx.checkEmailFree(ctx, user); err != nil {
			return err
		}
		added, err = one(ctx, tx.Reader, userFields,
			`INSERT INTO users (email, password_hash, name, last_name) VALUES ($1, $2, $3, $4) RETURNING `+userColumns,
			user.Email, user.PasswordHash, user.Name, user.LastName)
		if err != nil {
			return err
		}
		return tx.AddSession(ctx, added.UserID, session)
	})
	return added, err
}

// SaveUser replaces an account's fields, or returns ErrEmailTaken.
func (tx Tx) SaveUser(ctx context.Context, u User) error {
	if err := tx.checkEmailFree(ctx, u); err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE users SET email = NULLIF($2, ''), password_hash = $3, name = $4, last_name = $5,
		date_birth = $6, country = $7, currency = $8, distance_units = $9 WHERE id = $1`,
		u.UserID, u.Email, u.PasswordHash, u.Name, u.LastName, u.DateBirth, u.Country, u.Currency, u.DistanceUnits)
}

// Revision returns how many changes an account has had.
func (r Reader) Revision(ctx context.Context, id models.ID) (int64, error) {
	return one(ctx, r, column[int64], `SELECT COALESCE(MAX(revision), 0) FROM users WHERE id = $1`, id)
}

// RaiseRevision counts one more change, and returns the new revision.
func (tx Tx) RaiseRevision(ctx context.Context, id models.ID) (int64, error) {
	return one(ctx, tx.Reader, column[int64], `UPDATE users SET revision = revision + 1 WHERE id = $1 RETURNING revision`, id)
}

// DeleteUser deletes an account with its sessions, cars and expenses.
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
