package transport

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/server"
)

// Handler serves MCP and the three routes for operators.
// Those are outside the allow-lists, because probes come by IP address, and they tell nothing about any user.
func Handler(mcpServer *server.Server) http.Handler {
	s := newHTTPServer(mcpServer)
	routes := map[string]http.Handler{
		"/health":  http.HandlerFunc(s.health),
		"/ready":   http.HandlerFunc(s.ready),
		"/metrics": s.notForThePublic(s.metrics.handler()),
		"/":        http.HandlerFunc(s.notFound),
	}
	if s.App.OAuth != nil {
		signIn := s.App.OAuth.Routes()
		maps.Copy(signIn, s.sharedPageRoutes())
		for route, handler := range signIn {
			routes[patternOf(route)] = s.mcpEndpoint().hostListed(handler)
		}
	}
	if s.Kit.Mode.Public && slices.Contains(s.Kit.Mode.Toolsets, string(models.LogbookTools)) {
		routes["GET "+models.CalendarPath+"{name}"] = s.calendarHandler()
	}
	if s.App.Config.ServeAPI {
		rest := s.restHandler()
		for _, pattern := range []string{"/api/", "/api-docs", "/api-docs/", "/api-docs-json"} {
			routes[pattern] = rest
		}
		routes["/api"] = http.HandlerFunc(s.notFound) // or the mux would redirect it
	}
	routes[patternOf(s.App.Config.HTTPPath)] = s.mcpHandler()

	mux := http.NewServeMux()
	for pattern, handler := range routes {
		mux.Handle(pattern, handler)
	}
	return s.withoutRedirects(mux)
}

// patternOf returns the ServeMux pattern that matches this path alone, whatever characters it has.
func patternOf(literal string) string {
	if literal = path.Clean(literal); literal == "/" {
		return "/{$}"
	}
	return (&url.URL{Path: literal}).EscapedPath()
}

// withoutRedirects ignores a trailing slash, and refuses other untidy paths such as //mcp.
// A ServeMux would redirect those, and not every client repeats a POST after a redirect.
func (s *httpServer) withoutRedirects(mux *http.ServeMux) http.Handler {
	same := func(a, b string) bool { return strings.TrimSuffix(a, "/") == strings.TrimSuffix(b, "/") }
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		clean := path.Clean("/" + r.URL.Path)
		if !same(r.URL.Path, clean) && !same(r.URL.Path, s.App.Config.HTTPPath) {
			s.notFound(w, r)
			return
		}
		r.URL.Path, r.URL.RawPath = clean, ""
		mux.ServeHTTP(w, r)
	})
}

// notForThePublic hides a route from requests that come by the public address.
// A proxy may put its own Host in place of that name, so any sign of a proxy counts too.
func (s *httpServer) notForThePublic(next http.Handler) http.Handler {
	cfg := s.App.Config
	if !cfg.IsPublic() {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimSuffix((&url.URL{Host: r.Host}).Hostname(), ".") // a name may end with DNS's root
		if strings.EqualFold(name, cfg.PublicURL.Hostname()) || server.WasForwarded(r.Header) {
			s.notFound(w, r)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func (s *httpServer) notFound(w http.ResponseWriter, _ *http.Request) {
	message := "Not found. MCP is served at " + s.App.Config.HTTPPath + "."
	writeStatus(w, http.StatusNotFound, status{Status: "error", Message: message})
}

func (s *httpServer) health(w http.ResponseWriter, _ *http.Request) {
	writeStatus(w, http.StatusOK, status{Status: "ok", MCP: s.App.Config.HTTPPath})
}

func (s *httpServer) ready(w http.ResponseWriter, r *http.Request) {
	// One caller's flood leaves the server ready, because the others are still served.
	if s.requests.full() {
		writeNotReady(w, "The server has no place for another request.")
		return
	}
	const timeout = 3 * time.Second
	ctx, cancel := context.WithTimeout(r.Context(), timeout)
	defer cancel()
	if err := s.App.Ready(ctx); err != nil {
		s.App.Log.WarnContext(ctx, "not ready", "error", err)
		writeNotReady(w, "The backend does not answer. The server's log has the cause.")
		return
	}
	writeStatus(w, http.StatusOK, status{Status: "ok"})
}

func writeNotReady(w http.ResponseWriter, why string) {
	writeStatus(w, http.StatusServiceUnavailable, status{Status: string(models.Unavailable), Message: why})
}

type status struct {
	Status  string `json:"status"`
	MCP     string `json:"mcp,omitempty"`
	Message string `json:"message,omitempty"`
}

func writeStatus(w http.ResponseWriter, code int, body status) {
	encoded, _ := json.Marshal(body) // three strings
	writeJSON(w, code, encoded)
}

func writeJSON(w http.ResponseWriter, code int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(code)
	_, _ = w.Write(body) // the caller may be gone
}
