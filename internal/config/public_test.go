package config

import (
	"slices"
	"strings"
	"testing"
)

func TestThePublicURLIsAnOrigin(t *testing.T) {
	for text, want := range map[string]string{
		"https://Garage.example.com/": "https://garage.example.com", "https://garage.example.com:443": "https://garage.example.com",
		"https://garage.example.com:8443": "https://garage.example.com:8443", "http://localhost:8000": "http://localhost:8000", "http://[::1]:80": "http://[::1]",

		"garage.example.com": "", "http://garage.example.com": "", "https://garage.example.com/mcp": "", "https://garage.example.com?": "",
		"https://ann@garage.example.com": "", "https://": "", "ftp://localhost": "",
	} {
		cfg, err := parse(map[string]string{"MCP_PUBLIC_URL": text, "MCP_SECRET": "a secret that is long enough"})
		if want == "" && (err == nil || !strings.HasPrefix(err.Error(), "MCP_PUBLIC_URL=")) || want != "" && (err != nil || cfg.PublicURL.String() != want) {
			t.Errorf("%s gives %v, %v", text, cfg.PublicURL, err)
		}
	}
}

func TestWhatFollowsFromThePublicURL(t *testing.T) {
	values := map[string]string{"MCP_PUBLIC_URL": "https://garage.example.com:8443", "MCP_FALLBACK_ACCOUNT": "on", "MCP_ALLOWED_HOSTS": "other.example.com"}
	for _, secret := range []string{"", "too short"} {
		values["MCP_SECRET"] = secret
		if _, err := parse(values); err == nil || !strings.Contains(err.Error(), "MCP_SECRET") {
			t.Errorf("with the secret %q: %v", secret, err)
		}
	}
	values["MCP_SECRET"] = "a secret that is long enough"
	cfg, err := parse(values)
	if err != nil || cfg.FallbackAccount != "off" || !slices.Equal(cfg.AllowedHosts, []string{"other.example.com", "garage.example.com"}) {
		t.Errorf("the fall-back is %s and the hosts are %v; %v", cfg.FallbackAccount, cfg.AllowedHosts, err)
	}
	if cfg.UsesOAuth() {
		t.Error("stdio uses OAuth")
	}
	values["MCP_HTTP_PATH"] = "/oauth/token"
	if _, err := parse(values); err == nil || !strings.Contains(err.Error(), "MCP_HTTP_PATH") {
		t.Errorf("with MCP on an endpoint's path: %v", err)
	}
}
