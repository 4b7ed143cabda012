package oauth

import (
	"errors"
	"net/http"
	"strings"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// check finds all the mistakes that need no request. It returns the name of a text for each field that has one.
func (p page) check(entered models.SignUp) map[string]string {
	mistakes := map[string]string{}
	note := func(wrong bool, field, text string) {
		if wrong {
			mistakes[field] = text
		}
	}
	if !p.SignUp {
		note(!strings.Contains(entered.Email, "@"), "email", "badEmail")
		note(entered.Password == "", "password", "noPassword")
		return mistakes
	}
	note(!models.IsEmail(entered.Email), "email", "badEmail")
	note(!entered.Password.Strong(), "password", "passwordRule")
	allowed, badName := models.IsPrintable, "badName"
	if p.LatinNames {
		allowed, badName = models.IsLatinLetter, "badLatinName"
	}
	for field, name := range map[string]models.PersonName{"name": entered.Name, "lastName": entered.LastName} {
		hasOthers := strings.ContainsFunc(string(name), func(r rune) bool { return !allowed(r) })
		note(hasOthers || !models.FitsLength(name), field, badName)
	}
	note(p.AsksInviteCode && entered.InviteCode == "", "inviteCode", "noInviteCode")
	return mistakes
}

// refusedFields has the field and the text of each mistake that a backend names.
var refusedFields = map[qauto.Mistake]struct{ field, text string }{
	qauto.EmailTaken:    {"email", "emailTaken"},
	qauto.BadEmail:      {"email", "badEmail"},
	qauto.BadName:       {"name", "badLatinName"},
	qauto.BadLastName:   {"lastName", "badLatinName"},
	qauto.BadInviteCode: {"inviteCode", "badInviteCode"},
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
	if known, found := refusedFields[qauto.MistakeIn(err)]; found {
		return known.field, known.text, http.StatusBadRequest
	}
	if signUp {
		return "form", "signUpRefused", http.StatusBadRequest
	}
	return "password", "wrongPassword", http.StatusBadRequest
}

// showMistakes shows the form again. The page never holds a password, so it asks for a good one too.
func (s *Server) showMistakes(w http.ResponseWriter, r *http.Request, status int, form page) {
	if form.Errors["password"] == "" {
		form.Errors["password"] = "passwordAgain"
	}
	s.show(w, r, status, form)
}
