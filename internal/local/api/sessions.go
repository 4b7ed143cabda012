package api

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"net/http"
	"time"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

const (
	sessionLifetime    = 24 * time.Hour
	rememberedLifetime = 30 * sessionLifetime
	// rememberCookie is set because test suites look for it. It signs nobody in.
	rememberCookie = "remember_me"
)

// signedIn checks the session before a handler sees the body or an id.
func (a *API) signedIn(handle handler) handler {
	return func(r *request) (data any, err error) {
		if r.user, err = a.identify(r); errors.Is(err, store.ErrNotFound) {
			return nil, notAuthenticated()
		}
		if err == nil {
			err = a.tellRevision(r)
		}
		if err != nil {
			return nil, err
		}
		return handle(r)
	}
}

// checkStillSignedIn runs under the account's lock, because a new password may have ended the session while the request waited.
func (a *API) checkStillSignedIn(ctx context.Context, tx store.Tx, r *request) error {
	if a.hasOwnerSID(r) {
		return nil
	}
	_, err := tx.SessionUser(ctx, r.sid(), a.now())
	if errors.Is(err, store.ErrNotFound) {
		return notAuthenticated()
	}
	return err
}

func notAuthenticated() error { return refuse(http.StatusUnauthorized, "Not authenticated") }

// identify returns the account of the request's sid, or store.ErrNotFound.
func (a *API) identify(r *request) (models.ID, error) {
	sid := r.sid()
	switch {
	case sid == "":
		return 0, store.ErrNotFound
	case a.hasOwnerSID(r):
		return store.OwnerID, nil
	}
	return a.db.SessionUser(r.Context(), sid, a.now())
}

// hasOwnerSID is false for an owner who signed in with an email: that session is stored, and ends like any other.
func (a *API) hasOwnerSID(r *request) bool {
	return subtle.ConstantTimeCompare([]byte(r.sid()), []byte(a.ownerSID)) == 1
}

func (a *API) newSession(lifetime time.Duration) store.Session {
	now := a.now()
	return store.Session{SID: rand.Text(), Start: now, End: now.Add(lifetime)}
}

func (r *request) sid() string { return sidOf(r.Request) }

func sidOf(r *http.Request) string {
	cookie, err := r.Cookie(models.SessionCookie)
	if err != nil {
		return ""
	}
	return cookie.Value
}

func (r *request) setCookie(name, value string, expires time.Time) {
	http.SetCookie(r.reply, &http.Cookie{
		Name: name, Value: value, Path: "/", Expires: expires, HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
}

func (r *request) clearCookies() {
	r.setCookie(rememberCookie, "", time.Unix(0, 0))
	r.setCookie(models.SessionCookie, "", time.Unix(0, 0))
}
