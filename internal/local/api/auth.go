package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

func (a *API) signUp(r *request, body fields) (any, error) {
	// This comes first, so that a stranger cannot learn which emails have an account.
	if err := a.checkSignUpPolicy(r, body); err != nil {
		return nil, err
	}
	name, nameErr := body.firstName(isLatinLetter)
	lastName, lastNameErr := body.lastName(isLatinLetter)
	email, emailErr := body.email(emailIncorrect())
	password, passwordErr := body.newPassword(badRequest(
		"Password has to be %s characters long and contain at least one integer, one capital, and one small letter", passwordLength()))
	if err := cmp.Or(nameErr, lastNameErr, emailErr, passwordErr); err != nil {
		return nil, err
	}

	hash, err := a.hasher.hash(r.Context(), password)
	if err != nil {
		return nil, err
	}
	user := store.User{Account: store.Account{Profile: models.Profile{Name: name, LastName: lastName}}, Email: email, PasswordHash: hash}
	session := a.newSession(sessionLifetime)
	user, err = a.db.AddUser(r.Context(), user, session)
	if errors.Is(err, store.ErrEmailTaken) {
		return nil, badRequest("User already exists")
	}
	if err != nil {
		return nil, err
	}
	r.setCookie(models.SessionCookie, session.SID, session.End)
	return accountOf(user), nil
}

func (a *API) signIn(r *request, body fields) (any, error) {
	email, emailErr := body.email(badRequest("Email is invalid"))
	password, passwordErr := body.text("password")
	if err := cmp.Or(emailErr, passwordErr); err != nil {
		return nil, err
	}
	user, err := a.checkCredentials(r, email, password)
	if err != nil {
		return nil, err
	}

	remember, lifetime := strings.EqualFold(body.unquoted("remember"), "true"), sessionLifetime
	if remember {
		lifetime = rememberedLifetime
	}
	session := a.newSession(lifetime)
	err = a.db.Change(r.Context(), user.UserID, func(ctx context.Context, tx store.Tx) error {
		// The password was checked outside this transaction, and a change since then could not end this session.
		stored, err := tx.User(ctx, user.UserID)
		if err != nil {
			return err
		}
		if !sameCredentials(user, stored) {
			return wrongCredentials()
		}
		if err := tx.NoteSignIn(ctx, user.UserID, session.Start); err != nil {
			return err
		}
		return tx.AddSession(ctx, user.UserID, session)
	})
	if err != nil {
		return nil, err
	}
	if remember {
		r.setCookie(rememberCookie, "true", session.End)
	}
	r.setCookie(models.SessionCookie, session.SID, session.End)
	return accountOf(user), nil
}

// checkCredentials returns the account of an email and a password, within the limit on failed sign-ins.
func (a *API) checkCredentials(r *request, email, password string) (store.User, error) {
	user, registered, err := a.db.UserByEmail(r.Context(), email)
	if err != nil {
		return user, err
	}
	window, err := a.limiter.acquire(r.Context(), email, registered)
	if err != nil {
		return user, err
	}
	defer window.release(r.reply.Header())

	if seconds := window.retryAfter(a.now(), r.reply.Header()); seconds > 0 {
		return user, refuse(http.StatusTooManyRequests,
			"Too many failed sign-ins: the limit is %d a minute for one email. Try again in %d s", models.MaxFailedSignInsPerMinute, seconds)
	}
	matches, err := a.hasher.matches(r.Context(), user.PasswordHash, password)
	if err == nil && !matches {
		window.failures++
		err = wrongCredentials()
	}
	return user, err
}

func wrongCredentials() error { return badRequest("Wrong email or password") }

func (a *API) logOut(r *request) (any, error) {
	user, err := a.identify(r)
	if err == nil && !a.hasOwnerSID(r) {
		err = a.db.Change(r.Context(), user, func(ctx context.Context, tx store.Tx) error {
			return tx.DeleteSession(ctx, r.sid())
		})
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrAccountGone) {
		return nil, err
	}
	r.clearCookies()
	return nil, nil
}

// resetPassword answers as QAuto does. The local garage sends no mail.
func resetPassword(_ *request, body fields) (any, error) {
	_, err := body.email(emailIncorrect())
	return nil, err
}
