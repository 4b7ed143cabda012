package api

import (
	"context"
	"crypto/sha256"
	"errors"
	"net/http"

	"github.com/felixge/httpsnoop"
	lru "github.com/hashicorp/golang-lru/v2"

	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/models"
)

// maxKnownSessions limits the memory of a Network.
const maxKnownSessions = 4096

// Network is the API and its docs, for requests that come over a network. It logs each of them with its account.
type Network struct {
	api     *API
	handler http.Handler
	// emails has the account of each sid that worked lately, by the sid's hash.
	emails *lru.Cache[[sha256.Size]byte, string]
}

// Network returns a handler to serve on a socket.
func (a *API) Network() *Network {
	emails, _ := lru.New[[sha256.Size]byte, string](maxKnownSessions) // fails only for a size below one
	return &Network{api: a, handler: withDocs(a), emails: emails}
}

// ServeHTTP logs nothing that could be a secret: no header, query or body.
func (n *Network) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	account := n.lookUp(r.Context(), sidOf(r)) // before the request can end its session
	reply := httpsnoop.CaptureMetrics(n.handler, w, r)
	for _, cookie := range (&http.Response{Header: w.Header()}).Cookies() {
		if cookie.Name == models.SessionCookie && cookie.Value != "" { // it has signed in or up
			account = n.lookUp(r.Context(), cookie.Value)
		}
	}
	n.api.log.InfoContext(r.Context(), "request", "method", r.Method, "path", r.URL.Path, "account", account, "status",
		reply.Code, "took", reply.Duration)
}

// Sender returns the account that a request's sid had when it was last seen here, or "". It does not ask the database.
// It grants no access, and only says whose share of a busy server the request may use.
func (n *Network) Sender(r *http.Request) string {
	email, _ := n.emails.Get(sha256.Sum256([]byte(sidOf(r))))
	return email
}

// lookUp returns the email of a sid, or "". If the database fails, the request itself will report that.
func (n *Network) lookUp(ctx context.Context, sid string) string {
	if sid == "" {
		return ""
	}
	key := sha256.Sum256([]byte(sid))
	email, err := n.api.ledger.EmailOf(ctx, sid)
	if err == nil {
		n.emails.Add(key, email)
	} else if errors.Is(err, ledger.ErrNotSignedIn) {
		n.emails.Remove(key)
	}
	return email
}
