package config

import (
	"slices"
	"strings"
	"testing"
)

func TestThePublicURLIsAnOrigin(t *testing.T) {
	for text, want := range map[string]string{
		"https://Garage.example.com/":     "https://garage.example.com",
		"https://garage.example.com:443":  "https://garage.example.com",
		"https://garage.example.com:8443": "https://garage.example.com:8443",
		"http://localhost:8000":           "http://localhost:8000",
		"http://[::1]:80":                 "http://[::1]",

		"garage.example.com": "", "http://garage.example.com": "", "https://garage.example.com/mcp": "",
		"https://garage.example.com?":    "",
		"https://ann@garage.example.com": "", "https://": "", "ftp://localhost": "",
	} {
		cfg, err := parse(map[string]string{"MCP_PUBLIC_URL": text, "MCP_SECRET": "a secret that is long enough"})
		refused := err != nil && strings.HasPrefix(err.Error(), "MCP_PUBLIC_URL=")
		if want == "" && !refused || want != "" && (err != nil || cfg.PublicURL.String() != want) {
			t.Errorf("%s gives %v, %v", text, cfg.PublicURL, err)
		}
	}
}

func TestWhatFollowsFromThePublicURL(t *testing.T) {
	values := map[string]string{
		"MCP_PUBLIC_URL":       "https://garage.example.com:8443",
		"MCP_FALLBACK_ACCOUNT": "on",
		"MCP_ALLOWED_HOSTS":    "other.example.com",
	}
	for _, secret := range []string{"", "too short"} {
		values["MCP_SECRET"] = secret
		if _, err := parse(values); err == nil || !strings.Contains(err.Error(), "MCP_SECRET") {
			t.Errorf("with the secret %q: %v", secret, err)
		}
	}
	values["MCP_SECRET"] = "a secret that is long enough"
	cfg, err := parse(values)
	wantHosts := []string{"other.example.com", "garage.example.com"}
	if err != nil || cfg.FallbackAccount != "off" || !slices.Equal(cfg.AllowedHosts, wantHosts) {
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

func TestSettingsThatContradictEachOther(t *testing.T) {
	for settings, want := range map[string]string{
		"MCP_SIGNUP=code MCP_SIGNUP_CODE=x":   "",
		"MCP_SIGNUP=closed MCP_SIGNUP_CODE=x": "",
		"MCP_SIGNUP=code":                     "needs MCP_SIGNUP_CODE",
		"MCP_SIGNUP_CODE=x":                   "set MCP_SIGNUP=code",

		"MCP_SERVE_API=true MCP_READ_ONLY=true":                                 "", // stdio serves no API
		"MCP_SERVE_API=true MCP_TRANSPORT=http MCP_HTTP_PATH=/apis":             "",
		"MCP_SERVE_API=true MCP_TRANSPORT=http MCP_HTTP_PATH=/api":              "MCP_HTTP_PATH",
		"MCP_SERVE_API=true MCP_TRANSPORT=http MCP_READ_ONLY=true":              "MCP_READ_ONLY",
		"MCP_SERVE_API=true MCP_TRANSPORT=http QAUTO_BASE_URL=http://[::1]/api": "QAUTO_BASE_URL",
	} {
		values := map[string]string{}
		for setting := range strings.FieldsSeq(settings) {
			name, value, _ := strings.Cut(setting, "=")
			values[name] = value
		}
		if _, err := parse(values); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", settings, err)
		}
	}
}

func TestSignUpIsClosedAtAPublicAddressUnlessItIsSet(t *testing.T) {
	for _, test := range []struct{ address, given, want string }{
		{"", "", "open"},
		{"http://127.0.0.1:8000", "", "open"},
		{"https://localhost", "", "open"},
		{"https://garage.example.com", "", "closed"},
		{"https://192.168.1.5:8443", "", "closed"},
		{"https://garage.example.com", "open", "open"},
	} {
		cfg, err := parse(map[string]string{
			"MCP_PUBLIC_URL": test.address, "MCP_SIGNUP": test.given, "MCP_SECRET": "a secret that is long enough",
		})
		shown := slices.ContainsFunc(cfg.Values, func(v Value) bool { return v.Name == "MCP_SIGNUP" && v.Text == test.want })
		if err != nil || cfg.SignUp != test.want || !shown {
			t.Errorf("%+v gives %s, shown so: %t; %v", test, cfg.SignUp, shown, err)
		}
	}
}
