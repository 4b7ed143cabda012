package server

import (
	"net/http"
	"testing"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
)

func TestCredentialsInHeaders(t *testing.T) {
	both := models.Credentials{Email: "a", Password: "p"}
	for name, test := range map[string]struct {
		header http.Header
		want   models.Credentials
	}{
		"no header":           {nil, models.Credentials{}},
		"spaces are dropped":  {http.Header{"X-Qauto-Email": {" a "}, "X-Qauto-Password": {"p "}}, both},
		"QAUTO_EMAIL wins":    {http.Header{"X-Qauto-Email": {"a"}, "Qauto_email": {"b"}}, models.Credentials{Email: "b"}},
		"unless it is empty":  {http.Header{"X-Qauto-Email": {"a"}, "Qauto_email": {" "}}, models.Credentials{Email: "a"}},
		"the two forms mixed": {http.Header{"X-Qauto-Email": {"a"}, "Qauto_password": {"p"}}, both},
	} {
		if got := credentialsIn(test.header); got != test.want {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestWhoMayUseTheServersOwnAccount(t *testing.T) {
	for _, test := range []struct {
		fallback, host, header string
		allowedHosts           []string
		want                   bool
	}{
		{fallback: "auto", host: "127.0.0.1", want: true},
		{fallback: "auto", host: "LocalHost", want: true},
		{fallback: "auto", host: "::1", header: "User-Agent", want: true},
		{fallback: "auto", host: "127.0.0.1", header: "X-Forwarded-For"},
		{fallback: "auto", host: "127.0.0.1", header: "Forwarded"},
		{fallback: "auto", host: "127.0.0.1", header: "X-Real-IP"},
		{fallback: "auto", host: "127.0.0.1", header: "Via"},
		{fallback: "auto", host: "127.0.0.1", allowedHosts: []string{"garage.example"}},
		{fallback: "auto", host: "0.0.0.0"},
		{fallback: "off", host: "127.0.0.1"},
		{fallback: "on", host: "0.0.0.0", header: "X-Forwarded-For", want: true},
	} {
		header := http.Header{}
		header.Set(test.header, "1")
		cfg := config.Config{FallbackAccount: test.fallback, Host: test.host, AllowedHosts: test.allowedHosts}
		if got := mayUseOwnAccount(cfg, header); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}
