package ledger

import (
	"context"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

func accountOf(id models.ID, settings models.Settings) models.Account {
	return models.Account{UserID: id, PhotoFilename: photoFilename, Settings: settings}
}

// user returns the account that acts. A member's profile and credentials are their own, whatever garage they use.
func (b *Book) user(ctx context.Context) (store.User, error) {
	return b.ledger.db.Garage(b.access.Actor).User(ctx)
}

// changeOwn is change for work on the account that acts.
func changeOwn[T any](ctx context.Context, b *Book, work func(context.Context, write) (T, error)) (T, error) {
	return change(ctx, b, func(ctx context.Context, w write) (none T, err error) {
		if w.Tx, err = w.Own(ctx); err != nil {
			return none, err
		}
		return work(ctx, w)
	})
}

// Email returns the account's email. The built-in owner may have none.
func (b *Book) Email(ctx context.Context) (string, error) {
	user, err := b.user(ctx)
	return user.Email, err
}

// ChangeEmail gives the account another email, and returns its id.
func (b *Book) ChangeEmail(ctx context.Context, email, password string) (models.ID, error) {
	confirmed, err := b.confirmPassword(ctx, password)
	if err != nil {
		return 0, err
	}
	user, err := b.changeUser(ctx, func(user *store.User) error {
		switch {
		case user.PasswordHash != confirmed:
			return ErrWrongPassword
		case user.Email == email:
			return ErrSameEmail
		}
		user.Email = email
		return nil
	})
	return user.UserID, err
}

// ChangePassword gives the account another password, and returns its id.
func (b *Book) ChangePassword(ctx context.Context, old, password string) (models.ID, error) {
	confirmed, err := b.confirmPassword(ctx, old)
	if err != nil {
		return 0, err
	}
	if password == old {
		return 0, ErrSamePassword
	}
	hash, err := b.ledger.hasher.hash(ctx, password)
	if err != nil {
		return 0, err
	}
	user, err := b.changeUser(ctx, func(user *store.User) error {
		if user.PasswordHash != confirmed {
			return ErrWrongPassword
		}
		user.PasswordHash = hash
		return nil
	})
	return user.UserID, err
}

// confirmPassword checks the account's password and returns its hash. Hashing is too slow to do inside a transaction,
// so the transaction that follows must check that the hash has not changed.
func (b *Book) confirmPassword(ctx context.Context, password string) (string, error) {
	user, err := b.user(ctx)
	if err != nil {
		return "", err
	}
	matches, err := b.ledger.hasher.matches(ctx, user.PasswordHash, password)
	if err == nil && !matches {
		err = ErrWrongPassword
	}
	return user.PasswordHash, err
}

// changeUser edits the account. A new email or password ends its other sessions, and its secrets.
func (b *Book) changeUser(ctx context.Context, edit func(*store.User) error) (store.User, error) {
	return changeOwn(ctx, b, func(ctx context.Context, w write) (store.User, error) {
		old, err := w.User(ctx)
		if err != nil {
			return old, err
		}
		user := old
		if err := edit(&user); err != nil {
			return user, err
		}
		if !sameCredentials(old, user) {
			if err := w.DeleteOtherSessions(ctx, b.sid); err != nil {
				return user, err
			}
			if err := endSecrets(ctx, w.Tx); err != nil {
				return user, err
			}
		}
		return user, w.SaveUser(ctx, old, user)
	})
}

// endSecrets ends the invite code and the calendar's address, which whoever had a session may have made.
func endSecrets(ctx context.Context, tx store.Tx) error {
	if err := tx.EndInvite(ctx); err != nil {
		return err
	}
	return tx.EndCalendar(ctx)
}

// DeleteAccount deletes the account with its own garage. What it has logged in another's stays.
func (b *Book) DeleteAccount(ctx context.Context) error {
	if b.access.Actor == store.OwnerID {
		return ErrOwnerStays
	}
	_, err := changeOwn(ctx, b, func(ctx context.Context, w write) (any, error) { return nil, w.DeleteUser(ctx) })
	return err
}
