package config

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"path"
	"strings"

	"qauto-mcp/internal/models"
)

// ShortestSecret is the least length of a safe MCP_SECRET. Anyone who holds a sealed text can try guesses offline.
const ShortestSecret = 16

// publicURL returns an origin in the form that browsers and hosts write it:
// in small letters, and without a default port.
func publicURL(text string) (*url.URL, error) {
	text = strings.TrimSuffix(strings.ToLower(text), "/")
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" || text != address.Scheme+"://"+address.Host ||
		address.Scheme != "https" && (address.Scheme != "http" || !IsLoopback(address.Hostname())) {
		return nil, errors.New("must be an origin without a path, such as https://garage.example.com; " +
			"http:// is only for localhost")
	}
	address.Host = strings.TrimSuffix(address.Host, map[string]string{"http": ":80", "https": ":443"}[address.Scheme])
	return address, nil
}

// applyPublicURL sets what follows from MCP_PUBLIC_URL.
func (c *Config) applyPublicURL() error {
	if c.PublicURL == nil {
		return nil
	}
	c.AllowedHosts = append(c.AllowedHosts, strings.TrimSuffix(c.PublicURL.Host, ":"+c.PublicURL.Port()))
	c.FallbackAccount = "off"
	switch {
	case len(c.Secret) < ShortestSecret:
		return fmt.Errorf("MCP_PUBLIC_URL needs an MCP_SECRET of at least %d characters, which seals the tokens; "+
			"make one with: openssl rand -hex 32", ShortestSecret)
	case strings.HasPrefix(path.Clean(c.HTTPPath), "/oauth/") ||
		strings.HasPrefix(path.Clean(c.HTTPPath), "/.well-known/"):
		return errors.New("with MCP_PUBLIC_URL, MCP_HTTP_PATH cannot lie below /oauth or /.well-known")
	}
	return nil
}

// UsesOAuth reports whether this process signs callers in through the browser.
func (c Config) UsesOAuth() bool { return c.HTTP && c.PublicURL != nil }

// IsPublic reports whether MCP_PUBLIC_URL is an address for other machines.
func (c Config) IsPublic() bool { return c.PublicURL != nil && !IsLoopback(c.PublicURL.Hostname()) }

// IsLoopback reports whether a host name or an IP address means this machine.
func IsLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// checkSignUp requires both settings or neither. A code alone would look like a guard, and be none.
func (c Config) checkSignUp() error {
	switch {
	case c.SignUp == models.SignUpWithCode && c.SignUpCode == "":
		return errors.New("MCP_SIGNUP=code needs MCP_SIGNUP_CODE; make one with: openssl rand -hex 6")
	case c.SignUpCode != "" && c.IsDefault("MCP_SIGNUP"):
		return errors.New("MCP_SIGNUP_CODE is set, but nobody is asked for it; set MCP_SIGNUP=code")
	}
	return nil
}

// DefaultAPIAddress is where the command api listens.
const DefaultAPIAddress = "127.0.0.1:8080"

func (c Config) checkServeAPI() error {
	switch {
	case !c.ServeAPI || !c.HTTP:
		return nil
	case c.BaseURL != nil:
		return errors.New("MCP_SERVE_API=true serves the local garage, but QAUTO_BASE_URL names a remote one; " +
			"unset one of the two")
	case c.ReadOnly:
		return errors.New("MCP_SERVE_API=true lets anyone with an account change it, but MCP_READ_ONLY is set; " +
			"unset one of the two")
	case strings.HasPrefix(path.Clean(c.HTTPPath)+"/", "/api/"), strings.HasPrefix(path.Clean(c.HTTPPath), "/api-docs"):
		return errors.New("MCP_SERVE_API=true takes every path under /api and /api-docs; " +
			"choose another MCP_HTTP_PATH, such as /mcp")
	}
	return nil
}
