package transport

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"qauto-mcp/internal/config"
)

// chatApps may send their own Origin with a call. With OAuth a call needs credentials, so they are let in.
var chatApps = []string{"https://claude.ai", "https://chatgpt.com"}

// allowListed keeps other sites' pages from using a visitor's browser to reach this server.
func (e endpoint) allowListed(next http.Handler) http.Handler {
	return e.hostListed(e.originListed(next))
}

// hostListed refuses a web page that has pointed its own DNS name at this server. Loopback is always allowed.
func (e endpoint) hostListed(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := &url.URL{Host: strings.ToLower(r.Host)}
		if !config.IsLoopback(host.Hostname()) && !isListed(e.App.Config.AllowedHosts, host) {
			fault := invalidRequest("The Host %.100q is not allowed. Add it to MCP_ALLOWED_HOSTS.", r.Host)
			e.refuse(w, nil, http.StatusForbidden, fault)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// originListed refuses a request from a web page, unless the page is on loopback or its origin is listed.
func (e endpoint) originListed(next http.Handler) http.Handler {
	cfg := e.App.Config
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := r.Header.Get("Origin")
		if header == "" || e.hasPage && isSameOrigin(r) {
			next.ServeHTTP(w, r)
			return
		}
		origin, err := url.Parse(strings.ToLower(header))
		listed := err == nil && isListed(e.origins, origin)
		local := err == nil && config.IsLoopback(origin.Hostname())
		if !listed && !local {
			fault := invalidRequest("The Origin %.100q is not allowed. Add it to MCP_ALLOWED_ORIGINS.", header)
			e.refuse(w, nil, http.StatusForbidden, fault)
			return
		}
		// With OAuth no request acts as the server's own account, so a page on this machine may read the replies too.
		if listed || cfg.UsesOAuth() {
			e.allowCrossOrigin(w, r)
			if r.Method == http.MethodOptions {
				w.WriteHeader(http.StatusNoContent)
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}

// isSameOrigin reports whether a request comes from a page of this server. A browser says so only over HTTPS,
// and without HTTPS there is no proxy in front to change the Host.
func isSameOrigin(r *http.Request) bool {
	if site := r.Header.Get("Sec-Fetch-Site"); site != "" {
		return site == "same-origin"
	}
	return r.Header.Get("Origin") == "http://"+r.Host
}

// isListed matches entries of the forms *, name, name:port and scheme://name[:port]. A bare name allows any port.
func isListed(entries []string, address *url.URL) bool {
	name := strings.TrimSuffix(address.Host, ":"+address.Port())
	matching := []string{"*", name, name + ":*", address.Host, address.Scheme + "://" + address.Host}
	return slices.ContainsFunc(entries, func(entry string) bool { return slices.Contains(matching, entry) })
}

// allowCrossOrigin lets the page that sent a request read the reply.
func (e endpoint) allowCrossOrigin(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
	w.Header().Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
	w.Header().Set("Access-Control-Allow-Methods", http.MethodPost)
	w.Header().Set("Vary", "Origin")
	if e.App.Config.UsesOAuth() {
		w.Header().Set("Access-Control-Expose-Headers", "WWW-Authenticate") // it says where to sign in
	}
}
