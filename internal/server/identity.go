package server

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/oauth"
	"qauto-mcp/internal/services/session"
)

// identify reads what a request says about its sender.
// On stdio there is no header, and the session manager looks at none.
func (s *Server) identify(extra *mcp.RequestExtra, handle string) models.Caller {
	var header http.Header
	if extra != nil {
		if extra.TokenInfo != nil {
			return oauth.CallerOf(extra.TokenInfo)
		}
		header = extra.Header
	}
	return s.App.Sessions.Identify(session.Claim{
		Handle: handle, Headers: credentialsIn(header), MayUseOwn: mayUseOwnAccount(s.App.Config, header),
	})
}

// HasCredentials reports whether a request's headers have an email or a password, right or wrong.
func HasCredentials(header http.Header) bool { return credentialsIn(header) != models.Credentials{} }

func credentialsIn(header http.Header) models.Credentials {
	value := func(name string) string { return strings.TrimSpace(header.Get(name)) }
	return models.Credentials{
		Email:    cmp.Or(value("QAUTO_EMAIL"), value("X-QAuto-Email")),
		Password: cmp.Or(value("QAUTO_PASSWORD"), value("X-QAuto-Password")),
	}
}

func mayUseOwnAccount(cfg config.Config, header http.Header) bool {
	return cfg.FallbackAccount == "on" || IsPersonal(cfg) && !WasForwarded(header)
}

// IsPersonal reports whether MCP_FALLBACK_ACCOUNT=auto takes this for one person's machine.
func IsPersonal(cfg config.Config) bool {
	return cfg.FallbackAccount == "auto" && config.IsLoopback(cfg.Host) && len(cfg.AllowedHosts) == 0
}

var proxyHeaders = []string{"Via", "X-Real-Ip", "X-Client-Ip", "True-Client-Ip", "Cf-Connecting-Ip"}

// WasForwarded reports whether a request shows that it came through a proxy or a tunnel.
func WasForwarded(header http.Header) bool {
	for name := range header {
		if strings.Contains(name, "Forwarded") || slices.Contains(proxyHeaders, name) {
			return true
		}
	}
	return false
}
