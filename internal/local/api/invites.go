package api

import (
	"crypto/subtle"
	"net/http"

	"qauto-mcp/internal/models"
)

// SignUpPolicy says who may make an account. Its zero value lets anyone.
type SignUpPolicy struct {
	// Mode is models.SignUpOpen, SignUpClosed or SignUpWithCode.
	Mode, Code string
}

// checkSignUpPolicy guards the one route that makes accounts. Tools and pages use that route too, so none can go round
// it.
func (a *API) checkSignUpPolicy(r *request, body *body) error {
	switch a.SignUp.Mode {
	case models.SignUpClosed:
		return refuse(http.StatusForbidden, "Sign-up is closed. Ask whoever runs this server for an account")
	case models.SignUpWithCode:
		return a.checkInviteCode(r, body)
	}
	return nil
}

// checkInviteCode counts all callers' wrong codes together, because a guesser can give any email.
func (a *API) checkInviteCode(r *request, body *body) error {
	code := body.trimmed("inviteCode")
	if body.err != nil {
		return refuse(http.StatusForbidden,
			"Sign-up needs an invite code, as text in inviteCode. Ask whoever runs this server for it")
	}
	if err := a.invites.lock.Acquire(r.Context(), 1); err != nil {
		return err
	}
	defer a.invites.lock.Release(1)

	if seconds := a.invites.retryAfter(a.ledger.Now(), r.reply.Header()); seconds > 0 {
		return tooManyWrongCodes(seconds)
	}
	if subtle.ConstantTimeCompare([]byte(code), []byte(a.SignUp.Code)) != 1 {
		a.invites.failures++
		return refuse(http.StatusForbidden, "Wrong invite code. Check inviteCode with whoever runs this server")
	}
	return nil
}
