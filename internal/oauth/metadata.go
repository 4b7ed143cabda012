package oauth

import (
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

var (
	grantTypes = []string{"authorization_code", "refresh_token"}
	// "none" is first, because some clients take the first method and then send no secret.
	authMethods = []string{"none", "client_secret_post", "client_secret_basic"}
)

// resourceMetadata tells a host who issues tokens for MCP (RFC 9728).
// The resource must be the one whose address the host made the metadata's address from.
func (s *Server) resourceMetadata(resource string) http.Handler {
	return auth.ProtectedResourceMetadataHandler(&oauthex.ProtectedResourceMetadata{
		Resource:               resource,
		ResourceName:           "QAuto garage and fuel log",
		AuthorizationServers:   []string{s.issuer},
		ScopesSupported:        scopes(s.config.ReadOnly),
		BearerMethodsSupported: []string{"header"},
	})
}

// serverMetadata tells a host where the other endpoints are, and what they support (RFC 8414).
func (s *Server) serverMetadata(*http.Request) (any, error) {
	return struct {
		oauthex.AuthServerMeta
		// This hides the SDK's field, which is written even when it is empty.
		JWKSURI string `json:"jwks_uri,omitempty"`
	}{AuthServerMeta: oauthex.AuthServerMeta{
		Issuer:                s.issuer,
		AuthorizationEndpoint: s.issuer + authorizePath,
		TokenEndpoint:         s.issuer + tokenPath,
		RegistrationEndpoint:  s.issuer + registerPath,
		RevocationEndpoint:    s.issuer + revokePath,

		ScopesSupported:               append(scopes(s.config.ReadOnly), scopeOffline),
		ResponseTypesSupported:        []string{"code"},
		ResponseModesSupported:        []string{"query"},
		GrantTypesSupported:           grantTypes,
		CodeChallengeMethodsSupported: []string{"S256"},
		UILocalesSupported:            []string{"en", "uk"},

		TokenEndpointAuthMethodsSupported:          authMethods,
		RevocationEndpointAuthMethodsSupported:     authMethods,
		ClientIDMetadataDocumentSupported:          true,
		AuthorizationResponseIssParameterSupported: true,
	}}, nil
}
