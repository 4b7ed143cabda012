package transport

import (
	"crypto/subtle"
	"net/http"
	"net/url"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/page"
	"qauto-mcp/internal/server"
)

var (
	errNotOwnPage = invalidRequest("Only the page that qauto-mcp open shows may call this address.")
	errWrongKey   = invalidRequest("The key is missing or wrong. Open the address that qauto-mcp open has printed.")
)

// OwnHandler serves the garage's page on the user's own computer, and MCP to the browser that holds the key.
// It has none of the other routes of Handler, and no setting lets anyone else in.
func OwnHandler(mcpServer *server.Server, key string) http.Handler {
	const mcpPath = "/mcp"
	e := endpoint{
		httpServer: newHTTPServer(mcpServer),
		shareOf:    func(*http.Request, []byte) share { return share{account: models.OwnerAccount} },
		errorBody:  errorReply,
	}
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", pageHandler(page.Setup{Endpoint: mcpPath, Icon: iconPath}))
	mux.HandleFunc("GET "+iconPath, serveHomeScreenFile)
	mux.Handle("POST "+mcpPath, e.withKey(key, e.limited(e.checked(e.streamable()))))
	return e.onlyOwnPage(mux)
}

// onlyOwnPage refuses a call from any other page, also one on loopback or one whose DNS name points here.
func (e endpoint) onlyOwnPage(next http.Handler) http.Handler {
	sameOrigin := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if host := (url.URL{Host: r.Host}); !config.IsLoopback(host.Hostname()) || sameOrigin.Check(r) != nil {
			e.refuse(w, nil, http.StatusForbidden, errNotOwnPage)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// withKey keeps out the computer's other users and programs.
// The key is in a header, because a browser would send a cookie to every port of 127.0.0.1.
func (e endpoint) withKey(key string, next http.Handler) http.Handler {
	wanted := []byte("Bearer " + key)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), wanted) != 1 {
			w.Header().Set("WWW-Authenticate", "Bearer")
			e.refuse(w, nil, http.StatusUnauthorized, errWrongKey)
			return
		}
		next.ServeHTTP(w, r)
	})
}
