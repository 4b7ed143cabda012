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
	Client      *HTTPClient
	Credentials models.SignInRequest // may be empty

	mu  sync.Mutex // the SDK runs calls at the same time
	sid string
}

// Open posts a sign-up or a sign-in, and uses that account from now on. If QAuto refuses, the earlier one stays.
func (s *Session) Open(ctx context.Context, path string, form any, who models.SignInRequest) (models.Account, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var account models.Account
	sid, err := s.Client.send(ctx, "", http.MethodPost, path, form, &account)
	if err == nil {
		s.sid, s.Credentials = sid, who
	}
	return account, err
}

// Do sends a request as the account in use, and decodes the reply's data into result. The body may be nil.
func (s *Session) Do(ctx context.Context, method, path string, body, result any) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sid != "" {
		// QAuto did nothing after a 401, so only then is the request safe to repeat.
		if _, err = s.Client.send(ctx, s.sid, method, path, body, result); !errors.Is(err, errSessionEnded) {
			return err
		}
	}
	if s.Credentials.Email == "" || s.Credentials.Password == "" {
		return errors.New("nobody is signed in; call signin or signup, or set QAUTO_EMAIL and QAUTO_PASSWORD")
	}
	if s.sid, err = s.Client.send(ctx, "", http.MethodPost, "/auth/signin", s.Credentials, nil); err != nil {
		return err
	}
	_, err = s.Client.send(ctx, s.sid, method, path, body, result)
	return err
}
