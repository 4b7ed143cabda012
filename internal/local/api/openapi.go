package api

import (
	_ "embed"
	"io"
	"net/http"

	"github.com/swaggest/swgui/v5emb"
)

// openAPIDocument must change when a route does. A test holds it to the routes and to real replies.
//
//go:embed openapi.json
var openAPIDocument string

// docsPolicy keeps the page from loading or sending anything elsewhere, and other sites from framing it.
const docsPolicy = "default-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'"

// serveOpenAPI is not among the routes, because its reply has no envelope.
func serveOpenAPI(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	_, _ = io.WriteString(w, openAPIDocument) // fails only when the client has gone
}

// withDocs serves Swagger UI and its document beside an API, at the paths that hosted QAuto uses.
func withDocs(api http.Handler) http.Handler {
	swaggerUI := v5emb.New("QAuto", "/api-docs-json", "/api-docs/")
	servePage := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", docsPolicy)
		swaggerUI.ServeHTTP(w, r)
	}
	docs := http.NewServeMux()
	docs.HandleFunc("GET /api-docs", servePage)
	docs.HandleFunc("GET /api-docs/", servePage)
	docs.HandleFunc("GET /api-docs-json", serveOpenAPI)

	// The API is not put on this mux, which would redirect the untidy paths that QAuto answers with 404.
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, pattern := docs.Handler(r); pattern != "" {
			docs.ServeHTTP(w, r)
			return
		}
		api.ServeHTTP(w, r)
	})
}
