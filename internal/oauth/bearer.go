package oauth

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"

	"qauto-mcp/internal/models"
)

// Bearer is what a request's access token says of itself. Its grant may have ended.
type Bearer struct {
	// Account is empty if the token is not valid.
	Account  string
	ReadOnly bool
}

// BearerOf reads a request's token, if it has one. It does not ask the database, so it grants no access.
func (s *Server) BearerOf(header http.Header) (bearer Bearer, sent bool) {
	scheme, text, _ := strings.Cut(header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return Bearer{}, false
	}
	if token, ok := s.open(accessToken, strings.TrimSpace(text)); ok {
		bearer = Bearer{Account: token.Account, ReadOnly: token.ReadOnly}
	}
	return bearer, true
}

// RequireToken lets a request through only with a token whose grant is alive.
// Its 401 tells a host where to sign in, and its 403 that a read-only token is not enough.
func (s *Server) RequireToken(acceptReadOnly bool, next http.Handler) http.Handler {
	metadata := url.URL{Path: resourceMetadataPath + s.resourcePath}
	options := &auth.RequireBearerTokenOptions{ResourceMetadataURL: s.issuer + metadata.EscapedPath()}
	if !acceptReadOnly {
		options.Scopes = scopes(s.config.ReadOnly)
	}
	return auth.RequireBearerToken(s.verify, options)(next)
}

const callerKey = "caller"

func (s *Server) verify(ctx context.Context, text string, r *http.Request) (*auth.TokenInfo, error) {
	if len(r.Header.Values("Authorization")) > 1 || r.URL.Query().Has("access_token") {
		return nil, fmt.Errorf("%w: send one token, in the Authorization header only", auth.ErrOAuth)
	}
	token, ok := s.open(accessToken, text)
	if !ok {
		return nil, fmt.Errorf("%w: it has expired, or is not for this server", auth.ErrInvalidToken)
	}
	current, err := s.findGrant(ctx, token)
	if errors.Is(err, errGrantEnded) {
		return nil, fmt.Errorf("%w: its sign-in has ended", auth.ErrInvalidToken)
	}
	if err != nil {
		s.log.ErrorContext(ctx, "checking a token failed", "error", err)
		return nil, models.AsError(err) // the SDK shows it to the caller
	}
	return &auth.TokenInfo{
		UserID: token.Account, Scopes: scopes(token.ReadOnly), Expiration: time.Unix(token.ExpiresAt, 0),
		Extra: map[string]any{callerKey: current.caller()},
	}, nil
}

// CallerOf returns who a request that passed RequireToken comes from.
func CallerOf(info *auth.TokenInfo) models.Caller { return info.Extra[callerKey].(models.Caller) }

// MayWrite reports whether the token of such a request allows changes.
func MayWrite(info *auth.TokenInfo) bool { return slices.Contains(info.Scopes, scopeWrite) }
