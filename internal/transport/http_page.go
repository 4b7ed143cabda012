package transport

import (
	"embed"
	"io"
	"net/http"
	"path"
	"strings"

	"qauto-mcp/internal/page"
)

const (
	signOutPath  = "/signout"
	manifestPath = "/manifest.webmanifest"
	iconPath     = "/icon-192.png"
)

// homeScreen is what a phone needs to show the page as an app. The icons are server/icon.svg on white,
// with a margin that a round mask may cut.
//
//go:embed homescreen
var homeScreen embed.FS

// sharedPageRoutes are the garage's page on a shared server. Only the page itself is behind the sign-in,
// because a phone fetches the manifest and the icons without cookies.
func (s *httpServer) sharedPageRoutes() map[string]http.Handler {
	mcpPath := path.Clean(s.App.Config.HTTPPath)
	garage := pageHandler(page.Setup{Endpoint: mcpPath, SignOut: signOutPath, Manifest: manifestPath, Icon: iconPath})
	routes := map[string]http.Handler{
		"/":                     s.onlyForBrowsers(s.App.OAuth.RequireSignIn(garage)),
		signOutPath:             http.HandlerFunc(s.App.OAuth.SignOut),
		manifestPath:            http.HandlerFunc(serveHomeScreenFile),
		iconPath:                http.HandlerFunc(serveHomeScreenFile),
		"/icon-512.png":         http.HandlerFunc(serveHomeScreenFile),
		"/apple-touch-icon.png": http.HandlerFunc(serveHomeScreenFile), // an iPhone looks for this name by itself
	}
	if routes[mcpPath] != nil {
		s.App.Log.Warn("the garage's page is off, because MCP_HTTP_PATH takes its place; choose another, such as /mcp")
		return nil
	}
	return routes
}

// onlyForBrowsers tells a host that was given the address without its path where MCP is.
func (s *httpServer) onlyForBrowsers(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		isForm := strings.HasPrefix(r.Header.Get("Content-Type"), "application/x-www-form-urlencoded")
		if r.Method == http.MethodGet || r.Method == http.MethodHead || r.Method == http.MethodPost && isForm {
			next.ServeHTTP(w, r)
			return
		}
		s.notFound(w, r)
	})
}

// pageHandler serves the garage's page. It is the same for everyone, and gets its data through MCP.
func pageHandler(setup page.Setup) http.Handler {
	html, policy := page.Site(setup), page.Policy()
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		header := w.Header()
		header.Set("Content-Type", "text/html; charset=utf-8")
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Frame-Options", "DENY")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Opener-Policy", "same-origin") // a site that opens the page gets no hold on its window
		header.Set("Cache-Control", "no-store")                 // or Back would show the garage after a sign-out
		_, _ = io.WriteString(w, html)                          // the caller may be gone
	})
}

func serveHomeScreenFile(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == manifestPath {
		w.Header().Set("Content-Type", "application/manifest+json") // package mime does not know it
	}
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "max-age=86400")
	http.ServeFileFS(w, r, homeScreen, "homescreen"+r.URL.Path)
}
