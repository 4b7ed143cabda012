package oauth

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/words"
)

// client is an app that asks for access.
// Its id is this struct sealed (register.go), or the URL of a document (document.go).
type client struct {
	Name      string   `json:"n,omitempty"`
	Redirects []string `json:"r"`
	HasSecret bool     `json:"s,omitempty"`
}

var errUnknownClient = refuse("invalid_client", "The client_id is missing or unknown, or its secret is wrong.")

// newClient keeps what is safe of an app's own description.
func newClient(described *oauthex.ClientRegistrationMetadata) client {
	const longestName = 60
	// Invisible characters could turn the text around the name backwards.
	parts := strings.FieldsFunc(described.ClientName, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	return client{
		Name:      words.Shorten(strings.Join(parts, " "), longestName),
		Redirects: lists.Filter(described.RedirectURIs, isSafeRedirect),
	}
}

// findClient returns the app of an id, which wants the user sent back to redirect.
func (s *Server) findClient(ctx context.Context, id, redirect string) (app client, err error) {
	if isDocumentURL(id) {
		return s.documents.find(ctx, id, redirect, s.now())
	}
	if !s.key.OpenJSON(purposeClientID, id, &app) {
		return app, errUnknownClient
	}
	return app, nil
}

// authenticate returns the digest of the id of the app that sent a form, after checking its secret if it has one.
func (s *Server) authenticate(r *http.Request, form url.Values) (string, error) {
	id, secret := form.Get("client_id"), form.Get("client_secret")
	if user, password, isBasic := r.BasicAuth(); isBasic {
		// OAuth has both parts URL-encoded. A bad one becomes empty, which matches nothing.
		user, _ = url.QueryUnescape(user)
		password, _ = url.QueryUnescape(password)
		if secret != "" || id != "" && id != user {
			return "", refuse("invalid_request", "The Authorization header and the form both have credentials.")
		}
		id, secret = user, password
	}
	var app client
	if !isDocumentURL(id) && !s.key.OpenJSON(purposeClientID, id, &app) {
		return "", errUnknownClient
	}
	if owner, _ := s.key.Open(purposeClientSecret, secret); app.HasSecret && owner != digest(id) {
		return "", errUnknownClient
	}
	return digest(id), nil
}

// isSafeRedirect allows HTTPS and this machine.
// The specification does not allow Cursor's own scheme, but Cursor may need it.
func isSafeRedirect(text string) bool {
	address, ok := parsePlainURL(text)
	if !ok {
		return false
	}
	onLoopback := address.Scheme == "http" && config.IsLoopback(address.Hostname())
	return address.Scheme == "https" || onLoopback || strings.HasPrefix(text, "cursor://anysphere.")
}

// parsePlainURL refuses what could make the page show a misleading host:
// a user name, or letters that only look like Latin ones.
func parsePlainURL(text string) (*url.URL, bool) {
	const longestURL = 512
	address, err := url.Parse(text)
	if err != nil || len(text) > longestURL || address.Hostname() == "" || address.User != nil {
		return nil, false
	}
	// The parsed host is checked too, because it has its %-escapes decoded.
	return address, !strings.ContainsFunc(text+address.Host, func(r rune) bool { return r <= ' ' || r > '~' || r == '#' })
}

// allows matches a redirect exactly, except for a port on this machine: an app there listens on any port that is free.
func (c client) allows(redirect string) bool {
	return isSafeRedirect(redirect) && slices.ContainsFunc(c.Redirects, func(registered string) bool {
		return withoutLoopbackPort(registered) == withoutLoopbackPort(redirect)
	})
}

func withoutLoopbackPort(redirect string) string {
	if address, err := url.Parse(redirect); err == nil && config.IsLoopback(address.Hostname()) {
		return strings.Replace(redirect, address.Host, address.Hostname(), 1)
	}
	return redirect
}

// digest is SHA-256 as text. That is also how PKCE's method S256 makes a challenge.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return base64.RawURLEncoding.EncodeToString(sum[:])
}
