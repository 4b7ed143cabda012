package qauto

import (
	"context"
	"net/http"
	"strings"

	"qauto-mcp/internal/models"
)

// Session is an account that has just signed in.
type Session struct {
	Account models.Account
	SID     string
}

// SignUp creates an account, which QAuto also signs in.
func (c *Client) SignUp(ctx context.Context, form models.SignUp) (Session, error) {
	req := post("/auth/signup", form)
	req.account, req.password = models.FoldEmail(form.Email), string(form.Password)
	session, err := c.startSession(ctx, req)
	if !models.HasCode(err, models.OutcomeUnknown) {
		return session, err
	}
	// The reply was lost. If the password works, the account was made.
	session, signInErr := c.SignIn(ctx, models.Credentials{Email: form.Email, Password: req.password})
	if signInErr != nil {
		return session, models.Advise(models.Explain(err, "The account may or may not exist."), "signin",
			"Call signin to find out.")
	}
	return session, nil
}

// IsPlainQAuto reports whether the backend is known to have no logbook, and so to take only Latin names.
// Nobody need be signed in, because it asks by a route that needs no session.
func (c *Client) IsPlainQAuto(ctx context.Context) bool {
	if c.announced.Load() == nil {
		if _, err := c.Brands(ctx); err != nil {
			return false
		}
	}
	return !c.Announced().Logbook
}

// Mistake is what was wrong with a sign-up or a sign-in.
type Mistake int

// The mistakes that a backend names.
const (
	OtherMistake Mistake = iota
	EmailTaken
	BadEmail
	BadName
	BadLastName
	BadInviteCode
)

// MistakeIn decodes a refusal. QAuto has no codes, so its fixed sentences stand for them.
func MistakeIn(err error) Mistake {
	switch said := models.AsError(err).Said; {
	case said == "User already exists":
		return EmailTaken
	case said == "Email is incorrect", said == "Email is invalid":
		return BadEmail
	case said == "Name is invalid":
		return BadName
	case said == "Last Name is invalid":
		return BadLastName
	case strings.HasPrefix(said, "Wrong invite code"):
		return BadInviteCode
	}
	return OtherMistake
}

// SignIn starts a session.
func (c *Client) SignIn(ctx context.Context, credentials models.Credentials) (Session, error) {
	req := post("/auth/signin", credentials)
	req.account, req.password, req.harmless = models.FoldEmail(credentials.Email), credentials.Password, true
	session, err := c.startSession(ctx, req)
	// QAuto answers a wrong password with 400.
	if failure := models.AsError(err); failure.StatusCode == http.StatusBadRequest && failure.Code == models.Refused {
		failure.Code = models.NotSignedIn
	}
	return session, err
}

func (c *Client) startSession(ctx context.Context, req request) (Session, error) {
	reply, err := call[models.Account](ctx, c, req)
	if err != nil {
		return Session{}, err
	}
	if reply.sid == "" {
		return Session{}, models.Errorf(req.codeIfLost(), "%s sent no session cookie. Check that no proxy removes it.",
			c.name())
	}
	return Session{Account: *reply.Data, SID: reply.sid}, nil
}

// SignOut ends the session.
func (c *Client) SignOut(ctx context.Context) error {
	req := get("/auth/logout")
	req.noData = true
	_, err := fetch[any](ctx, c, req)
	return err
}
