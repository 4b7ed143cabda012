package ledger

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"time"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

// photoFilename is the same for all accounts, because no photo can be uploaded.
const photoFilename = "default-user.png"

// Session is an account that has just signed in.
type Session struct {
	Account models.Account
	SID     string
	End     time.Time
}

// OwnerSID returns a sid of the built-in owner. It is never stored, and lasts as long as the process.
func (l *Ledger) OwnerSID() string { return l.ownerSID }

// Open returns the book of the garage that a sid's account uses, or ErrNotSignedIn.
func (l *Ledger) Open(ctx context.Context, sid string) (*Book, error) {
	access, err := l.identify(ctx, l.db.Reader, sid)
	if err != nil {
		return nil, err
	}
	return &Book{ledger: l, access: access, garage: l.db.Garage(access.Owner), sid: sid, now: l.now()}, nil
}

// identify is the one place where a member is led to the owner's garage.
func (l *Ledger) identify(ctx context.Context, db store.Reader, sid string) (store.Access, error) {
	switch {
	case sid == "":
		return store.Access{}, ErrNotSignedIn
	case l.isOwnerSID(sid):
		return store.Access{Actor: store.OwnerID, Owner: store.OwnerID}, nil // it is never a member
	}
	access, err := db.SessionUser(ctx, sid, l.now())
	if errors.Is(err, store.ErrNotFound) {
		err = ErrNotSignedIn
	}
	return access, err
}

// isOwnerSID is false for an owner who signed in with an email: that session is stored, and ends like any other.
func (l *Ledger) isOwnerSID(sid string) bool {
	return subtle.ConstantTimeCompare([]byte(sid), []byte(l.ownerSID)) == 1
}

// EmailOf returns the email of the account that a sid is signed in to, or ErrNotSignedIn.
func (l *Ledger) EmailOf(ctx context.Context, sid string) (string, error) {
	email, err := l.db.SessionEmail(ctx, sid, l.now())
	if errors.Is(err, store.ErrNotFound) {
		err = ErrNotSignedIn
	}
	return email, err
}

// HasAccount reports whether an account has this email.
func (l *Ledger) HasAccount(ctx context.Context, email string) (bool, error) {
	_, found, err := l.db.UserByEmail(ctx, email)
	return found, err
}

// SignUp makes an account, and signs it in for a while.
func (l *Ledger) SignUp(ctx context.Context, form models.SignUp, lifetime time.Duration) (Session, error) {
	user, err := l.newUser(ctx, form)
	if err != nil {
		return Session{}, err
	}
	session := l.newSession(lifetime)
	user, err = l.db.AddUser(ctx, user, session)
	return Session{accountOf(user.UserID, user.Settings), session.SID, session.End}, err
}

func (l *Ledger) newUser(ctx context.Context, form models.SignUp) (user store.User, err error) {
	user.Email, user.Name, user.LastName = form.Email, form.Name, form.LastName
	user.PasswordHash, err = l.hasher.hash(ctx, string(form.Password))
	return user, err
}

// SignIn starts a session, or returns ErrWrongCredentials.
func (l *Ledger) SignIn(ctx context.Context, credentials models.Credentials, lifetime time.Duration) (Session, error) {
	user, _, err := l.db.UserByEmail(ctx, credentials.Email)
	if err != nil {
		return Session{}, err
	}
	matches, err := l.hasher.matches(ctx, user.PasswordHash, credentials.Password)
	if err != nil {
		return Session{}, err
	}
	if !matches {
		return Session{}, ErrWrongCredentials
	}

	session := l.newSession(lifetime)
	err = l.db.Change(ctx, user.UserID, func(ctx context.Context, tx store.Tx) error {
		// The password was checked outside this transaction, and a change since then could not end this session.
		stored, err := tx.User(ctx)
		if err != nil {
			return err
		}
		if !sameCredentials(user, stored) {
			return ErrWrongCredentials
		}
		if err := tx.NoteSignIn(ctx, session.Start); err != nil {
			return err
		}
		if user.Settings, err = garageSettings(ctx, tx.Reader, stored); err != nil {
			return err
		}
		return tx.AddSession(ctx, session)
	})
	return Session{accountOf(user.UserID, user.Settings), session.SID, session.End}, err
}

// garageSettings returns those of the garage that an account uses.
func garageSettings(ctx context.Context, db store.Reader, user store.User) (models.Settings, error) {
	if !user.Access().IsMember() {
		return user.Settings, nil
	}
	owner, err := ownerOf(ctx, db.Garage(user.GarageOwner), user.Access())
	return owner.Settings, err
}

// SignOut ends a session. One that has ended already is no error.
func (l *Ledger) SignOut(ctx context.Context, sid string) error {
	access, err := l.identify(ctx, l.db.Reader, sid)
	if err == nil && !l.isOwnerSID(sid) {
		err = l.db.Change(ctx, access.Actor,
			func(ctx context.Context, tx store.Tx) error { return tx.DeleteSession(ctx, sid) })
	}
	if errors.Is(err, ErrNotSignedIn) || errors.Is(err, ErrAccountGone) {
		return nil
	}
	return err
}

func (l *Ledger) newSession(lifetime time.Duration) store.Session {
	now := l.now()
	return store.Session{SID: rand.Text(), Start: now, End: now.Add(lifetime)}
}

func sameCredentials(a, b store.User) bool {
	return a.Email == b.Email && a.PasswordHash == b.PasswordHash
}
