package api

import (
	_ "embed"
	"io"
	"net/http"
)

// openAPIDocument must change when a route does. A test holds it to the routes and to real replies.
//
//go:embed openapi.json
var openAPIDocument string

// serveOpenAPI is not among the routes, because its reply has no envelope.
func serveOpenAPI(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	_, _ = io.WriteString(w, openAPIDocument) // fails only when the client has gone
}
