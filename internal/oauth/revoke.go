package oauth

import "net/http"

// revoke ends the whole grant of an access or a refresh token (RFC 7009).
// A token that does not work is no error: the app has what it asked for.
func (s *Server) revoke(r *http.Request) (any, error) {
	form, app, err := s.readForm(r)
	if err != nil {
		return nil, err
	}
	if form.Get("token") == "" {
		return nil, refuse("invalid_request", "Send the token to revoke.")
	}
	token, ok := s.open(refreshToken, form.Get("token"))
	if !ok {
		token, ok = s.open(accessToken, form.Get("token"))
	}
	var done struct{}
	if !ok {
		return done, nil
	}
	if token.Client != app {
		return nil, refuse("invalid_grant", "The token was not issued to this client.")
	}
	return done, s.endGrant(r.Context(), token, "the app revoked it")
}
