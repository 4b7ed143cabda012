package transport

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"qauto-mcp/internal/config"
)

// hostListed refuses a web page that has pointed its own DNS name at this server. Loopback is always allowed.
func (s *httpServer) hostListed(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if host := (&url.URL{Host: strings.ToLower(r.Host)}); !config.IsLoopback(host.Hostname()) && !isListed(s.App.Config.AllowedHosts, host) {
			s.refuse(w, nil, http.StatusForbidden, invalidRequest("The Host %.100q is not allowed. Add it to MCP_ALLOWED_HOSTS.", r.Host))
			return
		}
		next.ServeHTTP(w, r)
	})
}

// allowListed refuses the Host and Origin of a web page that aims a browser at this server. Loopback is always allowed.
func (s *httpServer) allowListed(next http.Handler) http.Handler {
	cfg := s.App.Config
	return s.hostListed(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if header := r.Header.Get("Origin"); header != "" {
			origin, err := url.Parse(strings.ToLower(header))
			switch {
			// With OAuth no request acts as the server's own account, so a page on this machine may read its replies.
			case err == nil && (isListed(cfg.AllowedOrigins, origin) || cfg.UsesOAuth() && config.IsLoopback(origin.Hostname())):
				if cfg.UsesOAuth() {
					w.Header().Set("Access-Control-Expose-Headers", "WWW-Authenticate") // it says where to sign in
				}
				if allowCrossOrigin(w, r); r.Method == http.MethodOptions {
					w.WriteHeader(http.StatusNoContent)
					return
				}
			case err != nil || !config.IsLoopback(origin.Hostname()):
				s.refuse(w, nil, http.StatusForbidden, invalidRequest("The Origin %.100q is not allowed. Add it to MCP_ALLOWED_ORIGINS.", header))
				return
			}
		}
		next.ServeHTTP(w, r)
	}))
}

// isListed matches entries of the forms *, name, name:port and scheme://name[:port]. A bare name allows any port.
func isListed(entries []string, address *url.URL) bool {
	name := strings.TrimSuffix(address.Host, ":"+address.Port())
	return slices.ContainsFunc(entries, func(entry string) bool {
		return entry == "*" || entry == name || entry == name+":*" || entry == address.Host || entry == address.Scheme+"://"+address.Host
	})
}

// allowCrossOrigin lets a page from a listed origin read the reply.
func allowCrossOrigin(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
	w.Header().Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
	w.Header().Set("Access-Control-Allow-Methods", http.MethodPost)
	w.Header().Set("Vary", "Origin")
}
