package oauth

import (
	"context"
	"errors"
	"net/http"
	"time"

	"qauto-mcp/internal/local/store"
)

const (
	// browserApp is the name of a browser's grant, in the log and in the list of an account's apps.
	browserApp = "Browser"
	// pageHeader marks the requests of our own page. Neither a link nor a form can send it.
	pageHeader = "Qauto-Page"
	// renewAfter spares the database a write at every visit.
	renewAfter = 24 * time.Hour
)

// RequireSignIn serves the garage's page to a browser that is signed in, and the form to any other.
func (s *Server) RequireSignIn(garage http.Handler) http.Handler {
	otherSite := page{ForBrowser: true, Problem: "notOurForm", BackURL: "/", ReturnsTo: s.config.PublicURL.Host}
	return s.forPeople(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost && s.staysSignedIn(w, r) {
			garage.ServeHTTP(w, r)
			return
		}
		form := s.newForm(r, browserApp, s.config.ReadOnly)
		form.ForBrowser = true
		s.serveForm(w, r, form, func(granted claims) error {
			if err := s.renewCookie(r.Context(), w, granted); err != nil {
				return err
			}
			http.Redirect(w, r, "/", http.StatusSeeOther) // the browser keeps the fragment, and so the page's place
			return nil
		})
	}, otherSite)
}

// staysSignedIn reports whether a request has the cookie of a grant that has not ended, and renews one that is old.
func (s *Server) staysSignedIn(w http.ResponseWriter, r *http.Request) bool {
	cookie, ok := s.openCookie(r)
	if !ok {
		return false
	}
	var err error
	if issued := time.Unix(cookie.ExpiresAt, 0).Add(-grantLifetime); s.now().Sub(issued) < renewAfter {
		_, err = s.findGrant(r.Context(), cookie)
	} else {
		err = s.renewCookie(r.Context(), w, cookie)
	}
	if errors.Is(err, errGrantEnded) {
		return false
	}
	if err != nil { // an outage is no sign-out: the page holds no data, and its calls will say what is wrong
		s.log.ErrorContext(r.Context(), "checking a cookie failed", "error", err)
	}
	return true
}

// renewCookie gives a grant and its cookie their full lifetime.
// An earlier cookie works until it expires, because the reply with the new one may be lost.
func (s *Server) renewCookie(ctx context.Context, w http.ResponseWriter, granted claims) error {
	current, err := s.findGrant(ctx, granted)
	if err != nil {
		return err
	}
	err = s.db.RotateGrant(ctx, nextGeneration(current.Grant, s.now()))
	if err != nil && !errors.Is(err, store.ErrNotFound) { // not found: another tab was quicker
		return err
	}
	http.SetCookie(w, s.newCookie(s.issue(browserCookie, granted, grantLifetime), int(grantLifetime.Seconds())))
	return nil
}

// CookieAsToken gives a request of our own page an access token in place of its cookie.
// From there on the page is one more app, with the same scopes, tools and share of the server.
func (s *Server) CookieAsToken(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.isFromOurPage(r) {
			if cookie, ok := s.openCookie(r); ok {
				r = r.Clone(r.Context())
				r.Header.Set("Authorization", "Bearer "+s.issue(accessToken, cookie, accessLifetime))
			}
		}
		next.ServeHTTP(w, r)
	})
}

// SignOut ends the grant of a browser's cookie, so a copy of the cookie is worth nothing either.
func (s *Server) SignOut(w http.ResponseWriter, r *http.Request) {
	if !s.isFromOurPage(r) {
		writeJSON(w, http.StatusForbidden, refuse("access_denied", "Sign out with the button on the page."))
		return
	}
	if cookie, ok := s.openCookie(r); ok {
		if err := s.endGrant(r.Context(), cookie, "the user signed out"); err != nil {
			s.writeError(w, r, err)
			return
		}
	}
	http.SetCookie(w, s.newCookie("", -1))
	w.WriteHeader(http.StatusNoContent)
}

// isFromOurPage does not rely on SameSite, for which another port or a sibling subdomain is the same site.
// Nor does it rely on the header alone, which an origin that CORS allows may send.
func (s *Server) isFromOurPage(r *http.Request) bool {
	return r.Method == http.MethodPost && r.Header.Get(pageHeader) != "" && s.sameOrigin.Check(r) == nil
}

// openCookie returns the claims of a request's cookie. Its grant may have ended.
func (s *Server) openCookie(r *http.Request) (c claims, ok bool) {
	cookie, err := r.Cookie(s.cookieName())
	if err != nil {
		return claims{}, false
	}
	return s.open(browserCookie, cookie.Value)
}

// newCookie is Lax and not Strict, so that a link from a chat or a mail leads to the garage and not to the form.
func (s *Server) newCookie(value string, maxAge int) *http.Cookie {
	return &http.Cookie{
		Name: s.cookieName(), Value: value, Path: "/", MaxAge: maxAge,
		HttpOnly: true, Secure: s.usesHTTPS(), SameSite: http.SameSiteLaxMode,
	}
}

// cookieName has the prefix that keeps a sibling subdomain from setting the cookie. A browser takes it only with HTTPS.
func (s *Server) cookieName() string {
	if s.usesHTTPS() {
		return "__Host-qauto"
	}
	return "qauto"
}

// usesHTTPS is false only on loopback.
func (s *Server) usesHTTPS() bool { return s.config.PublicURL.Scheme == "https" }
