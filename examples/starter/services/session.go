package services

import (
	"context"
	"errors"
	"net/http"
	"sync"

	"qauto-starter/models"
)

// Session is the account in use. One is enough, because a server on stdio has one user.
type Session struct {
	client *HTTPClient

	mu          sync.Mutex // the SDK runs calls at the same time
	credentials models.SignInRequest
	sid         string
}

// NewSession returns a session that signs in at its first request. The credentials may be empty.
func NewSession(client *HTTPClient, credentials models.SignInRequest) *Session {
	return &Session{client: client, credentials: credentials}
}

// SignUp creates an account, and uses it from now on.
func (s *Session) SignUp(ctx context.Context, form models.SignUpRequest) (models.Account, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.open(ctx, "/auth/signup", form, models.SignInRequest{Email: form.Email, Password: form.Password})
}

// SignInAs uses this account from now on.
func (s *Session) SignInAs(ctx context.Context, credentials models.SignInRequest) (models.Account, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.open(ctx, "/auth/signin", credentials, credentials)
}

// Do sends a request as the account in use, and decodes the reply's data into result. The body may be nil.
func (s *Session) Do(ctx context.Context, method, path string, body, result any) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sid != "" {
		_, err := s.client.send(ctx, s.sid, method, path, body, result)
		if !errors.Is(err, errSessionEnded) {
			return err
		}
		s.sid = "" // QAuto did nothing after a 401, so the request is safe to repeat
	}
	if err := s.ensure(ctx); err != nil {
		return err
	}
	_, err := s.client.send(ctx, s.sid, method, path, body, result)
	return err
}

// ensure gets a new sid with the credentials that the session has.
func (s *Session) ensure(ctx context.Context) error {
	if s.credentials.Email == "" || s.credentials.Password == "" {
		return errors.New("nobody is signed in; call signin or signup, or set QAUTO_EMAIL and QAUTO_PASSWORD")
	}
	_, err := s.open(ctx, "/auth/signin", s.credentials, s.credentials)
	return err
}

// open keeps the earlier account if QAuto refuses the new one.
func (s *Session) open(ctx context.Context, path string, body any, who models.SignInRequest) (models.Account, error) {
	var account models.Account
	sid, err := s.client.send(ctx, "", http.MethodPost, path, body, &account)
	if err != nil {
		return models.Account{}, err
	}
	s.sid, s.credentials = sid, who
	return account, nil
}
