package oauth

import (
	"errors"
	"net/http"
)

// revoke ends the whole grant of an access or a refresh token (RFC 7009).
// A token that does not work is no error: the app has what it asked for.
func (s *Server) revoke(r *http.Request) (any, error) {
	form, err := s.readForm(r)
	if err != nil {
		return nil, err
	}
	app, err := s.authenticate(r, form)
	if err != nil {
		return nil, err
	}
	token, ok := s.open(refreshToken, form.Get("token"))
	if !ok {
		token, ok = s.open(accessToken, form.Get("token"))
	}
	var done struct{}
	switch {
	case form.Get("token") == "":
		return nil, refuse("invalid_request", "Send the token to revoke.")
	case !ok:
		return done, nil
	case token.Client != app:
		return nil, refuse("invalid_grant", "The token was not issued to this client.")
	}
	current, err := s.findGrant(r.Context(), token)
	if errors.Is(err, errGrantEnded) {
		return done, nil
	}
	if err != nil {
		return nil, err
	}
	return done, current.End(r.Context(), "the app revoked it")
}
