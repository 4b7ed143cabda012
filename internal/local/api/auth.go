package api

import (
	"errors"
	"net/http"
	"strings"

	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/models"
)

func (a *API) signUp(r *request, body *body) (any, error) {
	// This comes first, so that a stranger cannot learn which emails have an account.
	if err := a.checkSignUpPolicy(r, body); err != nil {
		return nil, err
	}
	var form models.SignUp
	form.Name, form.LastName = body.firstName(r.allowedInNames()), body.lastName(r.allowedInNames())
	form.Email = body.email(badRequest("Email is incorrect"))
	form.Password = body.newPassword(badRequest("Password has to be %s characters long "+
		"and contain at least one integer, one capital, and one small letter", form.Password.Length()))
	if body.err != nil {
		return nil, body.err
	}

	session, err := a.ledger.SignUp(r.Context(), form, sessionLifetime)
	if errors.Is(err, ledger.ErrEmailTaken) {
		return nil, badRequest("User already exists")
	}
	if err != nil {
		return nil, err
	}
	r.setCookie(models.SessionCookie, session.SID, session.End)
	return session.Account, nil
}

func (a *API) signIn(r *request, body *body) (any, error) {
	credentials := models.Credentials{Email: body.email(badRequest("Email is invalid")), Password: body.text("password")}
	if body.err != nil {
		return nil, body.err
	}
	remember, lifetime := strings.EqualFold(body.unquoted("remember"), "true"), sessionLifetime
	if remember {
		lifetime = rememberedLifetime
	}

	var session ledger.Session
	err := a.limitGuesses(r, credentials.Email, func() (err error) {
		session, err = a.ledger.SignIn(r.Context(), credentials, lifetime)
		return err
	})
	if err != nil {
		return nil, err
	}
	if remember {
		r.setCookie(rememberCookie, "true", session.End)
	}
	r.setCookie(models.SessionCookie, session.SID, session.End)
	return session.Account, nil
}

// limitGuesses runs a check of an email's password, within the limit on wrong ones.
func (a *API) limitGuesses(r *request, email string, check func() error) error {
	registered, err := a.ledger.HasAccount(r.Context(), email)
	if err != nil {
		return err
	}
	window, err := a.limiter.acquire(r.Context(), email, registered)
	if err != nil {
		return err
	}
	defer window.release(r.reply.Header())
	if seconds := window.retryAfter(a.ledger.Now(), r.reply.Header()); seconds > 0 {
		return refuse(http.StatusTooManyRequests,
			"Too many failed sign-ins: the limit is %d a minute for one email. Try again in %d s",
			models.MaxFailedSignInsPerMinute, seconds)
	}
	if err = check(); errors.Is(err, ledger.ErrWrongCredentials) || errors.Is(err, ledger.ErrWrongPassword) {
		window.failures++
	}
	return err
}

func logOut(r *request) (any, error) {
	if err := r.ledger.SignOut(r.Context(), sidOf(r.Request)); err != nil {
		return nil, err
	}
	r.clearCookies()
	return nil, nil
}

// resetPassword answers as QAuto does. The local garage sends no mail.
func resetPassword(_ *request, body *body) (any, error) {
	body.email(badRequest("Email is incorrect"))
	return nil, body.err
}
