package oauth

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

const (
	purposeClientID     = "client id"
	purposeClientSecret = "client secret"
	// longestClientID leaves room for the rest of an authorization URL.
	longestClientID = 2000
)

// register gives an app an id (RFC 7591). The id holds all that we know of the app,
// so a stranger's registration stores nothing, and works on every replica and after a restart.
func (s *Server) register(r *http.Request) (any, error) {
	var asked oauthex.ClientRegistrationMetadata
	if json.NewDecoder(r.Body).Decode(&asked) != nil {
		return nil, refuse("invalid_client_metadata", "The body must be a small JSON object of client metadata.")
	}
	app := newClient(&asked)
	if len(app.Redirects) == 0 {
		return nil, refuse("invalid_redirect_uri",
			"redirect_uris must have an https URL, or an http URL on localhost, without a fragment.")
	}
	// What we do not support is replaced, not refused. The reply tells the app what it got.
	method := cmp.Or(asked.TokenEndpointAuthMethod, "client_secret_basic")
	if !slices.Contains(authMethods, method) {
		method = "none"
	}
	app.HasSecret = method != "none"

	registered := &oauthex.ClientRegistrationResponse{
		ClientID: s.key.SealJSON(purposeClientID, app), ClientIDIssuedAt: s.now(),
		ClientRegistrationMetadata: oauthex.ClientRegistrationMetadata{
			ClientName: app.Name, RedirectURIs: app.Redirects, TokenEndpointAuthMethod: method,
			GrantTypes: grantTypes, ResponseTypes: []string{"code"},
		},
	}
	if len(registered.ClientID) > longestClientID {
		return nil, refuse("invalid_client_metadata", "The redirect_uris are too many or too long.")
	}
	if app.HasSecret {
		registered.ClientSecret = s.key.Seal(purposeClientSecret, digest(registered.ClientID))
		// The field is required, and the SDK leaves out the 0 that means never.
		registered.ClientSecretExpiresAt = s.now().AddDate(100, 0, 0)
	}
	return registered, nil
}
