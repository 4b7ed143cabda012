package localapi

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

// check guards the one route that makes accounts. Tools and pages use that route too, so none can go round it.
func (p SignUpPolicy) check(body fields) error {
	switch p.Mode {
	case models.SignUpClosed:
		return refuse(http.StatusForbidden, "Sign-up is closed. Ask whoever runs this server for an account")
	case models.SignUpWithCode:
		code, err := body.trimmed("inviteCode")
		if err != nil {
			return refuse(http.StatusForbidden, "Sign-up needs an invite code, as text in inviteCode. Ask whoever runs this server for it")
		}
		if subtle.ConstantTimeCompare([]byte(code), []byte(p.Code)) != 1 {
			return refuse(http.StatusForbidden, "Wrong invite code. Check inviteCode with whoever runs this server")
		}
	}
	return nil
}
