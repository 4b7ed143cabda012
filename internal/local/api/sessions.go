package api

import (
	"net/http"
	"regexp"
	"strconv"
	"time"

	"qauto-mcp/internal/models"
)

const (
	sessionLifetime    = 24 * time.Hour
	rememberedLifetime = 30 * sessionLifetime
	// rememberCookie is set because test suites look for it. It signs nobody in.
	rememberCookie = "remember_me"
)

// changeHeader matches models.ChangeHeader. The key is a part of a path later, and paths are read in small letters.
var changeHeader = regexp.MustCompile(`^(?:([a-z0-9]+) (\w+))?$`)

// signedIn opens the caller's book, before a handler sees the body or an id.
func signedIn(handle handler) handler {
	return func(r *request) (data any, err error) {
		if r.book, err = r.ledger.Open(r.Context(), sidOf(r.Request)); err != nil {
			return nil, err
		}
		r.book.Plain = r.plain
		if err := r.readChange(); err != nil {
			return nil, err
		}
		if err := r.readRevision(); err != nil {
			return nil, err
		}
		data, err = handle(r)
		if r.book.Written > 0 {
			r.tellRevision(r.book.Written)
		}
		if r.book.Undoable {
			r.reply.Header().Set(models.ChangeHeader, r.book.ChangeKey)
		}
		return data, err
	}
}

// readChange finds the change that a write is a part of.
func (r *request) readChange() error {
	if r.Method == http.MethodGet {
		return nil
	}
	named := changeHeader.FindStringSubmatch(r.Header.Get(models.ChangeHeader))
	if named == nil || len(named[0]) > models.MaxTextLength {
		return badRequest("%s must be a key of small letters and digits, a space, and a name", models.ChangeHeader)
	}
	r.book.ChangeKey, r.book.Tool = named[1], named[2]
	return nil
}

// readRevision finds the revision that a client has seen, or tells it the latest. That is read before the request's
// data, so the data is never older than the revision.
func (r *request) readRevision() error {
	switch seen := r.Header.Get(models.RevisionHeader); seen {
	case "":
	case models.LatestRevision:
		latest, err := r.book.Revision(r.Context())
		r.tellRevision(latest)
		return err
	default:
		number, err := strconv.ParseInt(seen, 10, 64)
		if err != nil {
			number = -1 // which no account is at
		}
		r.book.Seen = &number
	}
	return nil
}

func (r *request) tellRevision(number int64) {
	r.reply.Header().Set(models.RevisionHeader, strconv.FormatInt(number, 10))
}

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
