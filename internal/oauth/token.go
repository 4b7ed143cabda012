package oauth

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"qauto-mcp/internal/local/store"
)

// refreshGrace is how long a refresh token works after it was replaced. Several processes of one host
// share a token, and a reply can be lost.
const refreshGrace = time.Hour

// pkceLength is the length of an S256 challenge. A verifier that is shorter could be guessed.
const pkceLength = 43

type tokens struct {
	AccessToken  string `json:"access_token"`
	TokenType    string `json:"token_type"`
	ExpiresIn    int    `json:"expires_in"`
	RefreshToken string `json:"refresh_token"`
	Scope        string `json:"scope"`
}

// token exchanges a code or a refresh token for new tokens. Every check comes before the
// grant is changed, so a request with a mistake uses nothing up.
func (s *Server) token(r *http.Request) (any, error) {
	form, app, err := s.readForm(r)
	if err != nil {
		return nil, err
	}
	switch grantType := form.Get("grant_type"); {
	case grantType == "authorization_code" && form.Has("code") && form.Has("code_verifier"):
		return s.redeem(r.Context(), app, form)
	case grantType == "refresh_token" && form.Has("refresh_token"):
		return s.refresh(r.Context(), app, form)
	case grantType == "" || slices.Contains(grantTypes, grantType):
		return nil, refuse("invalid_request", "Send grant_type, with code and code_verifier or with refresh_token.")
	}
	return nil, refuse("unsupported_grant_type", "grant_type must be authorization_code or refresh_token.")
}

func (s *Server) redeem(ctx context.Context, app string, form url.Values) (*tokens, error) {
	code, ok := s.open(authorizationCode, form.Get("code"))
	verifier, redirect := form.Get("code_verifier"), form.Get("redirect_uri")
	switch {
	case !ok || code.Client != app:
		return nil, refuse("invalid_grant", "The code has expired, or was not issued to this client.")
	case len(verifier) < pkceLength || digest(verifier) != code.Challenge:
		return nil, refuse("invalid_grant", "The code_verifier does not match the code_challenge.")
	case redirect != "" && digest(redirect) != code.Redirect: // with PKCE, OAuth 2.1 lets a client leave it out
		return nil, refuse("invalid_grant", "The redirect_uri is not the one that the code was sent to.")
	}
	code.Challenge, code.Redirect = "", ""
	return s.rotate(ctx, code, false)
}

func (s *Server) refresh(ctx context.Context, app string, form url.Values) (*tokens, error) {
	token, ok := s.open(refreshToken, form.Get("refresh_token"))
	if !ok || token.Client != app {
		return nil, refuse("invalid_grant", "The refresh token has expired, or was not issued to this client.")
	}
	return s.rotate(ctx, token, asksOnlyToRead(form.Get("scope")))
}

// rotate retires a code or a refresh token, and issues the grant's newest tokens. A code is generation 0.
func (s *Server) rotate(ctx context.Context, used claims, onlyToRead bool) (*tokens, error) {
	current, err := s.findGrant(ctx, used)
	if err != nil {
		return nil, err
	}
	switch {
	case used.Generation == current.Generation:
		current.Grant = nextGeneration(current.Grant, s.now())
		err := s.db.RotateGrant(ctx, current.Grant)
		if errors.Is(err, store.ErrNotFound) {
			return s.rotate(ctx, used, onlyToRead) // another request was quicker, so this token is now a retired one
		}
		if err != nil {
			return nil, err
		}
	case !inGrace(current.Grant, used.Generation, s.now()):
		// Two parties have had it, and we cannot tell which of them is the thief.
		if err := current.End(ctx, "a code or an old refresh token was used again"); err != nil {
			return nil, err
		}
		return nil, errGrantEnded
	}
	used.Generation = current.Generation
	return s.issueTokens(used, onlyToRead), nil
}

// issueTokens can narrow the access token to reading. The refresh token keeps all that the user allowed.
func (s *Server) issueTokens(granted claims, onlyToRead bool) *tokens {
	access := granted
	access.ReadOnly = granted.ReadOnly || onlyToRead
	return &tokens{
		AccessToken:  s.issue(accessToken, access, accessLifetime),
		TokenType:    "Bearer",
		ExpiresIn:    int(accessLifetime.Seconds()),
		RefreshToken: s.issue(refreshToken, granted, grantLifetime),
		Scope:        strings.Join(scopes(access.ReadOnly), " "),
	}
}

func nextGeneration(row store.Grant, now time.Time) store.Grant {
	copy(row.Retired[1:], row.Retired[:])
	row.Retired[0] = now.Unix()
	row.Generation++
	row.ExpiresAt = now.Add(grantLifetime).Unix()
	return row
}

// inGrace reports whether a refresh token was retired a short time ago. A code has no grace.
func inGrace(row store.Grant, generation int64, now time.Time) bool {
	age := int(row.Generation - generation)
	return generation > 0 && age > 0 && age <= len(row.Retired) && now.Sub(time.Unix(row.Retired[age-1], 0)) < refreshGrace
}
