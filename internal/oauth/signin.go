package oauth

import (
	"context"
	"net/http"
	"strings"

	"golang.org/x/net/idna"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// maxSignInsAtOnce is half of the session manager's limit, so a flood on the page leaves room for callers with headers.
const maxSignInsAtOnce = 64

// serveForm shows the form, and takes it. When a user has signed in or up, it starts a grant and gives that to finish,
// which answers the request unless it fails.
func (s *Server) serveForm(w http.ResponseWriter, r *http.Request, form page, finish func(granted claims) error) {
	if r.Method != http.MethodPost {
		s.show(w, r, http.StatusOK, form)
		return
	}
	form = form.filledFrom(r)
	if r.PostFormValue("decision") == "switch" { // from the other form
		s.show(w, r, http.StatusOK, form)
		return
	}
	entered := readEntered(r)
	form.Errors = form.check(entered)
	if len(form.Errors) > 0 {
		s.showMistakes(w, r, http.StatusBadRequest, form)
		return
	}

	var granted claims
	user, err := s.enter(r.Context(), entered, form.SignUp)
	if err == nil {
		granted, err = s.startGrant(r.Context(), form.App, form.ReadOnly || !form.AsksToWrite, user)
	}
	if err == nil {
		err = finish(granted)
	}
	if err != nil {
		s.log.WarnContext(r.Context(), "sign-in on the page failed", "app", form.App, "error", err)
		field, text, status := explain(err, form.SignUp)
		form.Errors[field] = text
		s.showMistakes(w, r, status, form)
	}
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

// filledFrom returns the page with what the user has entered and chosen, but for the password.
func (p page) filledFrom(r *http.Request) page {
	p.Entered, p.ReadOnly = readEntered(r), r.PostFormValue("readOnly") != ""
	p.Entered.Password, p.Entered.RepeatPassword = "", ""
	return p
}

// enter goes the same way as the tools do, so the same limits on wrong passwords and on sign-ups hold.
func (s *Server) enter(ctx context.Context, entered models.SignUp, signUp bool) (models.Caller, error) {
	if !s.signIns.TryAcquire(1) {
		return models.Caller{}, models.Errorf(models.RateLimited, "Too many users are signing in at once.")
	}
	defer s.signIns.Release(1)

	if signUp {
		return s.signUp(ctx, entered)
	}
	user, err := s.signIn(ctx, entered.Email, entered.Password)
	// A browser or a password manager may have changed the spelling, now or when the account was made.
	if other := otherSpelling(entered.Email); other != "" && models.HasCode(err, models.NotSignedIn) {
		return s.signIn(ctx, other, entered.Password)
	}
	return user, err
}

func (s *Server) signUp(ctx context.Context, entered models.SignUp) (models.Caller, error) {
	session, err := s.sessions.Register(ctx, entered)
	if qauto.MistakeIn(err) == qauto.EmailTaken {
		// After a double tap the first request has made the account, and the browser waits only for this one.
		user, signInErr := s.signIn(ctx, entered.Email, entered.Password)
		if !models.HasCode(signInErr, models.NotSignedIn) {
			return user, signInErr
		}
	}
	return models.Caller{Account: entered.Email, Password: string(entered.Password), SID: session.SID}, err
}

func (s *Server) signIn(ctx context.Context, email string, password models.NewPassword) (models.Caller, error) {
	session, err := s.sessions.Authenticate(ctx, models.Credentials{Email: email, Password: string(password)})
	return models.Caller{Account: email, Password: string(password), SID: session.SID}, err
}

// otherSpelling turns a domain such as пошта.укр into punycode, or back. For a Latin domain it returns "".
func otherSpelling(email string) string {
	user, domain, _ := strings.Cut(models.FoldEmail(email), "@")
	for _, convert := range []func(string) (string, error){idna.ToASCII, idna.ToUnicode} {
		if other, err := convert(domain); err == nil && other != domain {
			return user + "@" + other
		}
	}
	return ""
}
