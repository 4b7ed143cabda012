package qauto

import (
	"context"
	"net/http"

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
	req.password = string(form.Password)
	return c.startSession(ctx, req)
}

// SignIn starts a session.
func (c *Client) SignIn(ctx context.Context, credentials models.Credentials) (Session, error) {
	req := post("/auth/signin", credentials)
	req.password, req.harmless = credentials.Password, true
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
		return Session{}, models.Errorf(req.codeIfLost(), "%s sent no session cookie. Check that no proxy removes it.", c.name())
	}
	return Session{Account: *reply.Data, SID: reply.sid}, nil
}

// SignOut ends the session.
func (c *Client) SignOut(ctx context.Context) error {
	return perform(ctx, c, get("/auth/logout"))
}
