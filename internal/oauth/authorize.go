package oauth

import (
	"cmp"
	"net/http"
	"net/url"

	"qauto-mcp/internal/config"
)

// request is what an app asks for. It stays in the page's URL and is checked again when the form is posted,
// so nothing is stored before a user has signed in, and any replica can take the next step.
type request struct {
	clientID string
	app      client
	// redirectURI is as the app wrote it, and will write it again to get its tokens. redirect is the same, parsed.
	redirectURI      string
	redirect         *url.URL
	state, challenge string
	readOnly         bool
}

func (r request) appName() string { return cmp.Or(r.app.Name, r.redirect.Hostname()) }

// returnsToDevice reports whether the redirect leads to a program on the user's device, and not to a site.
func (r request) returnsToDevice() bool {
	return r.redirect.Scheme != "https" || config.IsLoopback(r.redirect.Hostname())
}

// authorize shows the page where a user signs in and consents, and takes its form.
func (s *Server) authorize(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	asked, err := s.readRequest(r, query)
	if err != nil {
		// The redirect is not proved to be the app's, so nobody is sent there.
		// Only the log has the reason, which could tell a stranger about our network.
		s.logRefusal(r, err)
		s.show(w, r, http.StatusBadRequest, page{Problem: "unknownApp"})
		return
	}
	if refused := s.checkRequest(query); refused != nil {
		s.logRefusal(r, refused)
		s.returnRefusal(w, r, asked, refused)
		return
	}

	if r.PostFormValue("decision") == "deny" {
		s.returnToApp(w, r, asked, url.Values{"error": {"access_denied"}})
		return
	}
	s.serveForm(w, r, s.consentForm(r, asked), func(code claims) error {
		code.Client, code.Challenge, code.Redirect = digest(asked.clientID), asked.challenge, digest(asked.redirectURI)
		s.returnToApp(w, r, asked, url.Values{"code": {s.issue(authorizationCode, code, codeLifetime)}})
		return nil
	})
}

// consentForm is the form that says which app asks, and for what.
func (s *Server) consentForm(r *http.Request, asked request) page {
	form := s.newForm(r, asked.appName(), asked.readOnly)
	form.ReturnsTo, form.OnThisDevice = asked.redirect.Host, asked.returnsToDevice()
	if document, ok := parsePlainURL(asked.clientID); ok {
		form.Publisher = document.Host
	}
	return form
}

// readRequest finds the app, and checks that the redirect is one of its own.
func (s *Server) readRequest(r *http.Request, query url.Values) (request, error) {
	id, redirect := query.Get("client_id"), query.Get("redirect_uri")
	app, err := s.findClient(r.Context(), id, redirect)
	if err != nil {
		return request{}, err
	}
	if redirect == "" && len(app.Redirects) == 1 {
		redirect = app.Redirects[0]
	}
	if !app.allows(redirect) {
		return request{}, refuse("invalid_request", "The redirect_uri is not one that the client registered.")
	}
	address, err := url.Parse(redirect)
	return request{
		clientID: id, app: app, redirectURI: redirect, redirect: address,
		state: query.Get("state"), challenge: query.Get("code_challenge"),
		readOnly: s.config.ReadOnly || asksOnlyToRead(query.Get("scope")),
	}, err
}

func (s *Server) checkRequest(query url.Values) *refusal {
	switch {
	case query.Get("response_type") == "":
		return refuse("invalid_request", "response_type is missing.")
	case query.Get("response_type") != "code":
		return refuse("unsupported_response_type", "response_type must be code.")
	case query.Get("code_challenge_method") != "S256" || len(query.Get("code_challenge")) != pkceLength:
		return refuse("invalid_request", "PKCE is required: send a code_challenge, with code_challenge_method S256.")
	}
	return s.checkParameters(query)
}

// returnRefusal tells the app what is wrong with its request.
func (s *Server) returnRefusal(w http.ResponseWriter, r *http.Request, asked request, refused *refusal) {
	result := url.Values{"error": {refused.Code}, "error_description": {refused.Description}}
	if asked.returnsToDevice() {
		s.returnToApp(w, r, asked, result)
		return
	}
	// Anyone can register a site. Without a click in between, a link to us could lead straight to it.
	s.show(w, r, http.StatusBadRequest, page{
		Problem: "badRequest", Detail: refused.Description,
		BackURL: s.returnURL(asked, result), ReturnsTo: asked.redirect.Host,
	})
}

// returnToApp answers with 303. After a 307 the browser would post the password to the app.
func (s *Server) returnToApp(w http.ResponseWriter, r *http.Request, asked request, result url.Values) {
	http.Redirect(w, r, s.returnURL(asked, result), http.StatusSeeOther)
}

// returnURL takes a result to the app, after the redirect's own query.
func (s *Server) returnURL(asked request, result url.Values) string {
	result.Set("iss", s.issuer) // it tells an app with several servers which one answered (RFC 9207)
	if asked.state != "" {
		result.Set("state", asked.state)
	}
	back := *asked.redirect
	if back.RawQuery != "" {
		back.RawQuery += "&"
	}
	back.RawQuery += result.Encode()
	return back.String()
}
