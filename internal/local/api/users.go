package api

import (
	"net/http"

	"qauto-mcp/internal/models"
)

// errAccountIsManaged keeps the list of accounts with whoever made it: a user could not make a lost one again.
var errAccountIsManaged = refuse(http.StatusForbidden,
	"Sign-up is closed, so an account cannot delete itself or change its email. Ask whoever runs this server")

func (a *API) updateEmail(r *request, body *body) (any, error) {
	if a.SignUp.Mode == models.SignUpClosed {
		return nil, errAccountIsManaged
	}
	email, password := body.email(badRequest("Email is incorrect")), body.text("password")
	if body.err != nil {
		return nil, body.err
	}
	return a.changeCredentials(r, func() (models.ID, error) { return r.book.ChangeEmail(r.Context(), email, password) })
}

func (a *API) updatePassword(r *request, body *body) (any, error) {
	old := body.text("oldPassword")
	password := body.newPassword(badRequest("Password has to be %s characters long "+
		"and contain at least one integer, one capital and one small letter", models.NewPassword("").Length()))
	if body.err != nil {
		return nil, body.err
	}
	return a.changeCredentials(r,
		func() (models.ID, error) { return r.book.ChangePassword(r.Context(), old, string(password)) })
}

// changeCredentials counts a wrong password as a failed sign-in. Otherwise a stolen session could guess without limit.
func (a *API) changeCredentials(r *request, change func() (models.ID, error)) (any, error) {
	email, err := r.book.Email(r.Context())
	if err != nil {
		return nil, err
	}
	var id models.ID
	err = a.limitGuesses(r, email, func() (err error) {
		id, err = change()
		return err
	})
	return map[string]models.ID{"userId": id}, err
}

func (a *API) deleteAccount(r *request) (any, error) {
	if a.SignUp.Mode == models.SignUpClosed {
		return nil, errAccountIsManaged
	}
	if err := r.book.DeleteAccount(r.Context()); err != nil {
		return nil, err
	}
	r.clearCookies()
	return nil, nil
}
