package oauth

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// maxSignInsAtOnce is half of the session manager's limit, so a flood on the page leaves room for callers with headers.
const maxSignInsAtOnce = 64

// submit signs a user in or up, starts the grant, and takes its code to the app.
// If that fails, it shows the form again.
func (s *Server) submit(w http.ResponseWriter, r *http.Request, asked request, form page) {
	entered := readEntered(r)
	form.Entered, form.ReadOnly = entered, r.PostFormValue("readOnly") != ""
	form.Entered.Password, form.Entered.RepeatPassword = "", "" // the page never gets the password
	form.Errors = checkFields(entered, form.SignUp)
	if len(form.Errors) > 0 {
		s.show(w, r, http.StatusBadRequest, form)
		return
	}

	asked.readOnly = asked.readOnly || form.ReadOnly
	var code string
	user, err := s.signIn(r.Context(), entered, form.SignUp)
	if err == nil {
		code, err = s.startGrant(r.Context(), asked, user)
	}
	if err != nil {
		s.log.WarnContext(r.Context(), "sign-in on the page failed", "app", asked.appName(), "error", err)
		field, text, status := explain(err, form.SignUp)
		form.Errors[field] = text
		s.show(w, r, status, form)
		return
	}
	s.returnToApp(w, r, asked, url.Values{"code": {code}})
}

// readEntered reads either form. The one for signing in has only the email and the password.
func readEntered(r *http.Request) models.SignUp {
	value := func(name string) string { return strings.TrimSpace(r.PostFormValue(name)) }
	password := models.NewPassword(r.PostFormValue("password"))
	return models.SignUp{
		Name: models.PersonName(value("name")), LastName: models.PersonName(value("lastName")),
		Email: value("email"), Password: password, RepeatPassword: password, InviteCode: value("inviteCode"),
	}
}

// signIn goes the same way as the tools do, so the same limits on wrong passwords and on sign-ups hold.
func (s *Server) signIn(ctx context.Context, entered models.SignUp, signUp bool) (models.Caller, error) {
	if !s.signIns.TryAcquire(1) {
		return models.Caller{}, models.Errorf(models.RateLimited, "Too many users are signing in at once.")
	}
	defer s.signIns.Release(1)

	user := models.Caller{Account: entered.Email, Password: string(entered.Password)}
	var session qauto.Session
	var err error
	if signUp {
		session, err = s.sessions.Register(ctx, entered)
	} else {
		session, err = s.sessions.Authenticate(ctx, models.Credentials{Email: user.Account, Password: user.Password})
	}
	user.SID = session.SID
	return user, err
}

// checkFields finds all the mistakes that need no request. It returns the name of a text for each field that has one.
func checkFields(entered models.SignUp, signUp bool) map[string]string {
	mistakes := map[string]string{}
	note := func(wrong bool, field, text string) {
		if wrong {
			mistakes[field] = text
		}
	}
	note(!strings.Contains(entered.Email, "@"), "email", "badEmail")
	note(entered.Password == "", "password", "noPassword")
	if signUp {
		note(!models.FitsLength(entered.Name), "name", "badName")
		note(!models.FitsLength(entered.LastName), "lastName", "badName")
		note(!entered.Password.Strong(), "password", "passwordRule")
	}
	return mistakes
}

// refusedFields find the field of a refusal by QAuto, which is only an English sentence. The first that matches counts.
var refusedFields = []struct{ said, field, text string }{
	{"already exists", "email", "emailTaken"},
	{"email is in", "email", "badEmail"}, // "invalid" or "incorrect"
	{"last name", "lastName", "badName"},
	{"name is invalid", "name", "badName"},
	{"invite", "inviteCode", "badInviteCode"},
}

// explain returns the field that an error belongs to, or "form", and the name of its text.
func explain(err error, signUp bool) (field, text string, status int) {
	failure := models.AsError(err)
	if failure.Code == models.RateLimited {
		return "form", "tooManyAttempts", http.StatusTooManyRequests
	}
	refused := failure.Code == models.NotSignedIn || failure.Code == models.Refused || failure.Code == models.InvalidInput
	// A session is not found if the password was changed a moment after the sign-in.
	if !refused && !errors.Is(err, store.ErrNotFound) {
		return "form", "unavailable", http.StatusServiceUnavailable
	}
	for _, known := range refusedFields {
		if strings.Contains(strings.ToLower(failure.Message), known.said) {
			return known.field, known.text, http.StatusBadRequest
		}
	}
	if signUp {
		return "form", "signUpRefused", http.StatusBadRequest
	}
	return "password", "wrongPassword", http.StatusBadRequest
}
