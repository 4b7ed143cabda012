package config

import (
	"strings"
	"testing"
)

func TestSettingsOfAClassThatContradictEachOther(t *testing.T) {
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
