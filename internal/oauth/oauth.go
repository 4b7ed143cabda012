// Package oauth lets a host sign a user in through the browser. It is an OAuth 2.1 authorization server
// for one resource, this MCP server. Each endpoint has a file, and docs/oauth.md is the manual.
// The same form and grants keep a browser signed in to the garage's own page.
//
// The MCP SDK has no authorization server, and the libraries that have one lack what MCP hosts need. ory/fosite,
// zitadel/oidc and go-oauth2/oauth2 have no registration, client documents or resource parameter.
// giantswarm/mcp-oauth works only in front of another provider, and ends a grant when a refresh token is used twice.
// With any of them we would still write the page, the storage and most of the rules.
package oauth

import (
	"log/slog"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/sync/semaphore"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/seal"
	"qauto-mcp/internal/services/session"
)

const (
	resourceMetadataPath = "/.well-known/oauth-protected-resource"
	serverMetadataPath   = "/.well-known/oauth-authorization-server"
	authorizePath        = "/oauth/authorize"
	tokenPath            = "/oauth/token"
	registerPath         = "/oauth/register"
	revokePath           = "/oauth/revoke"

	maxBodyBytes = 16 << 10
)

// Server serves the OAuth endpoints, and checks the tokens that it has issued.
type Server struct {
	config   config.Config
	sessions *session.Manager
	db       *store.Store
	log      *slog.Logger

	// issuer and resourcePath come from the settings, because anyone can choose a request's Host.
	issuer, resourcePath string
	// backend is the address of a remote QAuto. It is empty for the local garage.
	backend    string
	key        seal.Key
	documents  *documents
	signIns    *semaphore.Weighted
	sameOrigin *http.CrossOriginProtection
	now        func() time.Time
}

// New returns the server at cfg.PublicURL. It keeps its grants in db.
func New(cfg config.Config, sessions *session.Manager, db *store.Store, log *slog.Logger) *Server {
	sameOrigin := http.NewCrossOriginProtection()
	_ = sameOrigin.AddTrustedOrigin(cfg.PublicURL.String()) // config has checked it; a proxy may change the Host
	return &Server{
		config: cfg, sessions: sessions, db: db, log: log,
		issuer: cfg.PublicURL.String(), resourcePath: strings.TrimSuffix(path.Clean(cfg.HTTPPath), "/"),
		backend:    sessions.Guest().Backend().BaseURL,
		key:        seal.NewKey(cfg.Secret),
		documents:  newDocuments(),
		signIns:    semaphore.NewWeighted(maxSignInsAtOnce),
		sameOrigin: sameOrigin,
		now:        time.Now,
	}
}

// Routes returns the handler of each path.
func (s *Server) Routes() map[string]http.Handler {
	return map[string]http.Handler{
		resourceMetadataPath:                  forApps(http.MethodGet, s.resourceMetadata(s.issuer)),
		resourceMetadataPath + s.resourcePath: forApps(http.MethodGet, s.resourceMetadata(s.resource())),
		serverMetadataPath:                    forApps(http.MethodGet, s.answer(http.StatusOK, s.serverMetadata)),
		registerPath:                          forApps(http.MethodPost, s.answer(http.StatusCreated, s.register)),
		tokenPath:                             forApps(http.MethodPost, s.answer(http.StatusOK, s.token)),
		revokePath:                            forApps(http.MethodPost, s.answer(http.StatusOK, s.revoke)),
		authorizePath:                         s.forPeople(s.authorize, page{Problem: "otherSite"}),
	}
}

// resource is the address of MCP, and the audience of every token.
func (s *Server) resource() string { return s.issuer + s.resourcePath }

func (s *Server) isRemote() bool { return s.backend != "" }

// checkParameters holds the rules that all requests share. Some hosts send no resource.
func (s *Server) checkParameters(parameters url.Values) *refusal {
	for name, values := range parameters {
		if len(values) > 1 && name != "resource" {
			return refuse("invalid_request", "A parameter is given twice.")
		}
	}
	for _, given := range parameters["resource"] {
		if given != "" && !s.isOurResource(given) {
			return refuse("invalid_target", "The only resource here is "+s.resource()+".")
		}
	}
	return nil
}

// isOurResource also takes the origin alone, which some hosts send, and capitals in the host's name.
func (s *Server) isOurResource(given string) bool {
	address, err := url.Parse(given)
	if err != nil {
		return false
	}
	address.Host = strings.ToLower(address.Host)
	return oauthex.MatchesResource([]string{s.resource(), s.issuer}, address.String())
}

const (
	scopeRead = "garage:read"
	// scopeWrite includes scopeRead.
	scopeWrite = "garage:write"
	// scopeOffline changes nothing, because every grant has a refresh token. ChatGPT looks for it in the metadata.
	scopeOffline = "offline_access"
)

func scopes(readOnly bool) []string {
	if readOnly {
		return []string{scopeRead}
	}
	return []string{scopeRead, scopeWrite}
}

// asksOnlyToRead ignores scopes that are not ours. A request that names none of ours asks for both.
func asksOnlyToRead(scope string) bool {
	asked := strings.Fields(scope)
	return slices.Contains(asked, scopeRead) && !slices.Contains(asked, scopeWrite)
}
