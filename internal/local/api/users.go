package api

import "qauto-mcp/internal/models"

func updateEmail(r *request, body *body) (any, error) {
	email, password := body.email(badRequest("Email is incorrect")), body.text("password")
	if body.err != nil {
		return nil, body.err
	}
	id, err := r.book.ChangeEmail(r.Context(), email, password)
	return map[string]models.ID{"userId": id}, err
}

func updatePassword(r *request, body *body) (any, error) {
	old := body.text("oldPassword")
	password := body.newPassword(badRequest("Password has to be %s characters long "+
		"and contain at least one integer, one capital and one small letter", models.NewPassword("").Length()))
	if body.err != nil {
		return nil, body.err
	}
	id, err := r.book.ChangePassword(r.Context(), old, string(password))
	return map[string]models.ID{"userId": id}, err
}

func deleteAccount(r *request) (any, error) {
	if err := r.book.DeleteAccount(r.Context()); err != nil {
		return nil, err
	}
	r.clearCookies()
	return nil, nil
}
