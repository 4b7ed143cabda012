package store

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"qauto-mcp/internal/models"
)

// OwnerID is the built-in owner, whom the first migration adds with no email and no password.
const OwnerID models.ID = 1

// User is an account with its credentials.
type User struct {
	models.KeptAccount
	// Email has been through models.FoldEmail.
	Email        string
	PasswordHash string
	// GarageOwner is the account whose garage it uses: itself, unless it is a member.
	GarageOwner models.ID
}

// Access returns the account with the garage that it uses.
func (u User) Access() Access { return Access{Actor: u.UserID, Owner: u.GarageOwner} }

var userColumns = accounts.columns + `, COALESCE(email, ''), password_hash, ` + ownerOf("user_accounts.id")

func userFields(u *User) []any {
	return append(accounts.fields(&u.KeptAccount), &u.Email, &u.PasswordHash, &u.GarageOwner)
}

// User returns the account, or ErrAccountGone.
func (g Garage) User(ctx context.Context) (User, error) {
	user, err := one(ctx, g.Reader, userFields, `SELECT `+userColumns+` FROM user_accounts WHERE id = $1`, g.user)
	if errors.Is(err, ErrNotFound) {
		err = ErrAccountGone
	}
	return user, err
}

// UserByEmail returns the account that has an email, if there is one.
func (r Reader) UserByEmail(ctx context.Context, email string) (user User, found bool, err error) {
	return first(all(ctx, r, userFields, `SELECT `+userColumns+` FROM user_accounts WHERE email = $1`, email))
}

// AddUser adds an account together with its first session, or returns ErrEmailTaken.
func (s *Store) AddUser(ctx context.Context, user User, session Session) (added User, err error) {
	err = s.transact(ctx, func(ctx context.Context, tx Tx) error {
		if added, err = tx.addUser(ctx, user); err != nil {
			return err
		}
		tx.user = added.UserID
		if err := tx.NoteSignIn(ctx, session.Start); err != nil {
			return err
		}
		return tx.AddSession(ctx, session)
	})
	return added, err
}

func (tx Tx) addUser(ctx context.Context, user User) (User, error) {
	if err := tx.checkEmailFree(ctx, user); err != nil {
		return User{}, err
	}
	return one(ctx, tx.Reader, userFields, `INSERT INTO user_accounts (identity, email, password_hash, name, last_name)
		VALUES ($1, $2, $3, $4, $5) RETURNING `+userColumns,
		rand.Text(), user.Email, user.PasswordHash, user.Name, user.LastName)
}

// SaveUser stores the account in the place of old, which was read in this transaction. The error may be ErrEmailTaken.
func (tx Tx) SaveUser(ctx context.Context, old, user User) error {
	if user == old {
		return nil
	}
	if err := tx.checkEmailFree(ctx, user); err != nil {
		return err
	}
	err := tx.exec(ctx, `UPDATE user_accounts SET email = NULLIF($2, ''), password_hash = $3,
		credentials_changed_at = $4 WHERE id = $1`, tx.user, user.Email, user.PasswordHash, time.Now().UnixMicro())
	if err != nil {
		return err
	}
	_, err = accounts.Save(ctx, tx, old.KeptAccount, user.KeptAccount)
	return err
}

// Revision is how many changes an account has had, and the key of the latest if it had one.
type Revision struct {
	Number int64
	Key    string
}

const revisionQuery = `SELECT revision, revised_by FROM user_accounts WHERE id = $1`

func revisionFields(r *Revision) []any { return []any{&r.Number, &r.Key} }

// Revision returns the account's revision. That of a deleted account is 0.
func (g Garage) Revision(ctx context.Context) (Revision, error) {
	revision, _, err := first(all(ctx, g.Reader, revisionFields, revisionQuery, g.user))
	return revision, err
}

// RaiseRevision counts the transaction as one more change, which has this key, and returns the new revision.
func (tx Tx) RaiseRevision(ctx context.Context, key string) (int64, error) {
	next := tx.Began.Number + 1
	return next, tx.exec(ctx, `UPDATE user_accounts SET revision = $2, revised_by = $3 WHERE id = $1`, tx.user, next, key)
}

// DeleteUser deletes an account with its sessions, its records and what undo kept.
func (tx Tx) DeleteUser(ctx context.Context) error {
	return tx.exec(ctx, `DELETE FROM user_accounts WHERE id = $1`, tx.user)
}

func (tx Tx) checkEmailFree(ctx context.Context, user User) error {
	holder, found, err := tx.UserByEmail(ctx, user.Email)
	if found && holder.UserID != user.UserID {
		return ErrEmailTaken
	}
	return err
}
