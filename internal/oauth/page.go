package oauth

import (
	"crypto/rand"
	"embed"
	"fmt"
	"html/template"
	"net/http"

	"qauto-mcp/internal/models"
)

//go:embed page.html page.css
var pageFiles embed.FS

// pageTemplate escapes all that it is given, so an app's name stays text.
var pageTemplate = template.Must(template.ParseFS(pageFiles, "page.html", "page.css"))

// page is what page.html shows: the form, or a Problem. Problem and the values of Errors are names of texts.
type page struct {
	Language string
	Text     map[string]string
	// Nonce lets our own style sheet through the content security policy.
	Nonce  string
	Server string

	Problem, Detail, BackURL string

	// ForBrowser says that the user signs in to our own page, so no app asks for consent.
	ForBrowser bool

	App string
	// Publisher is the site that has the app's document. Nobody vouches for an app without one.
	Publisher string
	ReturnsTo string
	// OnThisDevice says that the code goes to a program, which could be any program.
	OnThisDevice           bool
	AsksToWrite, ReadOnly  bool
	KeepsPassword          bool
	SignUp, AsksInviteCode bool
	LatinNames             bool
	// OtherFormURL leads from signing in to signing up, and back. It is empty where nobody may sign up.
	OtherFormURL string
	Entered      models.SignUp
	Errors       map[string]string
}

// newForm returns the form for signing in, or for signing up if the request's URL asks for that.
func (s *Server) newForm(r *http.Request, app string, readOnly bool) page {
	form := page{
		App: app, AsksToWrite: !readOnly, KeepsPassword: s.isRemote(),
		AsksInviteCode: s.signUpPolicy() == models.SignUpWithCode,
	}
	if s.signUpPolicy() != models.SignUpClosed {
		query := r.URL.Query()
		form.SignUp = query.Get("prompt") == "create" // OpenID Connect's way to ask for a sign-up
		if form.SignUp {
			query.Del("prompt")
		} else {
			query.Set("prompt", "create")
		}
		form.OtherFormURL = r.URL.Path + "?" + query.Encode()
	}
	form.LatinNames = form.SignUp && s.sessions.Guest().IsPlainQAuto(r.Context())
	return form
}

// signUpPolicy is MCP_SIGNUP, except that a read-only server makes no account, and a remote QAuto checks no code.
func (s *Server) signUpPolicy() string {
	if s.config.ReadOnly || s.isRemote() && s.config.SignUp != models.SignUpOpen {
		return models.SignUpClosed
	}
	return s.config.SignUp
}

// field is one input of the form.
type field struct{ Name, Type, Autocomplete, Label, Value, Hint, Error string }

// PasswordLength is what a new password's length may be.
func (page) PasswordLength() models.Range { return models.NewPassword("").Length() }

// PasswordRules tells a password manager what to make up. The field itself has no maxlength:
// a browser would cut a longer password without a word, and its owner could never sign in.
func (p page) PasswordRules() string {
	return fmt.Sprintf("minlength: %v; maxlength: %v; required: lower; required: upper; required: digit;",
		p.PasswordLength().Min, p.PasswordLength().Max)
}

// Fields returns the inputs. A password manager knows them by their autocomplete.
func (p page) Fields() []field {
	fields := []field{
		// With the type email, a browser would send a non-Latin domain in another spelling.
		{Name: "email", Type: "text", Autocomplete: "username", Value: p.Entered.Email},
		{Name: "password", Type: "password", Autocomplete: "current-password"},
	}
	if p.SignUp {
		fields[1].Autocomplete, fields[1].Hint = "new-password", p.Text["passwordRule"]
		fields = append(fields,
			field{Name: "name", Type: "text", Autocomplete: "given-name", Value: string(p.Entered.Name)},
			field{Name: "lastName", Type: "text", Autocomplete: "family-name", Value: string(p.Entered.LastName)})
		if p.LatinNames {
			fields[2].Hint = p.Text["nameRule"]
		}
		if p.AsksInviteCode {
			code := field{Name: "inviteCode", Type: "text", Autocomplete: "off", Value: p.Entered.InviteCode}
			fields = append(fields, code)
		}
	}
	for i, input := range fields {
		fields[i].Label, fields[i].Error = p.Text[input.Name], p.Text[p.Errors[input.Name]]
	}
	return fields
}

// forPeople refuses a form that another site has posted, and shows this page instead.
func (s *Server) forPeople(next http.HandlerFunc, refusal page) http.Handler {
	return http.MaxBytesHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.sameOrigin.Check(r) != nil {
			s.show(w, r, http.StatusForbidden, refusal)
			return
		}
		next(w, r)
	}), maxBodyBytes)
}

func (s *Server) show(w http.ResponseWriter, r *http.Request, status int, p page) {
	p.Language, p.Text = textsFor(r.Header.Get("Accept-Language"))
	p.Nonce, p.Server = rand.Text(), s.config.PublicURL.Host

	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	// There is no form-action: Chromium would apply it to the redirect to the app, and to the app's own redirects.
	header.Set("Content-Security-Policy",
		"default-src 'none'; style-src 'nonce-"+p.Nonce+"'; base-uri 'none'; frame-ancestors 'none'")
	header.Set("X-Frame-Options", "DENY")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	if err := pageTemplate.Execute(w, p); err != nil {
		s.log.WarnContext(r.Context(), "showing the page failed", "error", err)
	}
}
