package oauth_test

import (
	"net/http"
	"strings"
	"testing"

	"qauto-mcp/internal/testkit"
)

func TestTheMetadataComesFromTheSettingsAndNotFromTheHost(t *testing.T) {
	const origin = "https://garage.example.com"
	for mcpPath, resourcePath := range map[string]string{"/mcp": "/mcp", "/garage/mcp/": "/garage/mcp", "/": ""} {
		s := newSite(t, testkit.Settings{"MCP_PUBLIC_URL": "https://Garage.example.com:443/", "MCP_HTTP_PATH": mcpPath})
		for _, path := range []string{"", resourcePath} {
			s.get("/.well-known/oauth-protected-resource"+path, "Host", "localhost").want(http.StatusOK,
				`"resource":"`+origin+path+`"`, `"authorization_servers":["`+origin+`"]`,
				`"scopes_supported":["garage:read","garage:write"]`)
		}
		metadata := s.get("/.well-known/oauth-authorization-server", "Host", "localhost").want(http.StatusOK,
			`"issuer":"`+origin+`"`, `"token_endpoint":"`+origin+`/oauth/token"`,
			`"scopes_supported":["garage:read","garage:write","offline_access"]`,
			`"code_challenge_methods_supported":["S256"]`,
			`"client_id_metadata_document_supported":true`, `"authorization_response_iss_parameter_supported":true`)
		if strings.Contains(metadata.body, "jwks_uri") {
			t.Errorf("there are no keys to publish: %s", metadata.body)
		}

		// Hosts probe with each of these methods.
		for _, method := range []string{http.MethodPost, http.MethodGet, http.MethodHead, http.MethodDelete} {
			challenge := s.send(method, mcpPath, "", "Host", "garage.example.com").
				want(http.StatusUnauthorized).header.Get("WWW-Authenticate")
			metadataURL := origin + "/.well-known/oauth-protected-resource" + resourcePath
			testkit.Equal(t, challenge, `Bearer resource_metadata="`+metadataURL+`", scope="garage:read garage:write"`)
		}
		s.send(http.MethodPost, mcpPath, "", "Host", "other.example.com").want(http.StatusForbidden)
	}
}

func TestWithoutAPublicURLThereIsNoOAuth(t *testing.T) {
	s := newSite(t, testkit.Settings{"MCP_PUBLIC_URL": ""})
	s.get("/.well-known/oauth-protected-resource").want(http.StatusNotFound)
	s.get("/oauth/authorize").want(http.StatusNotFound)
	s.mcp("a proxy's own token", callOf("get_cars", "{}")).want(http.StatusOK, `"account":"local"`)
}
