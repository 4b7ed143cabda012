package oauth_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"qauto-mcp/internal/oauth"
	"qauto-mcp/internal/testkit"
)

func TestTheOtherFormKeepsTheEmailAndReadingOnly(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	app := s.newApp()
	for _, page := range []string{s.pageOf(app), s.pageOf(app, "prompt", "create")} {
		other := s.post(page, formOf(ann, "decision", "switch", "readOnly", "on")).
			want(http.StatusOK, `value="`+ann+`"`, `name="readOnly" checked`)
		if strings.Contains(other.body, testkit.Password) || strings.Contains(other.body, `role="alert"`) {
			t.Errorf("the other form has the password or a mistake: %s", other.body)
		}
	}
}

func TestAReadOnlyServerPromisesAndGrantsOnlyReading(t *testing.T) {
	writable := newSite(t, nil).signUp(ann)
	s := writable.replica(testkit.Settings{"MCP_READ_ONLY": "true"})
	page := s.get(s.pageOf(s.newApp())).want(http.StatusOK, oauth.Languages["en"]["readOnlyAccess"])
	if strings.Contains(page.body, oauth.Languages["en"]["readAndWrite"]) || strings.Contains(page.body, "checkbox") {
		t.Errorf("the page speaks of writing: %s", page.body)
	}
	c := s.connect(ann)
	testkit.Equal(t, c.Scope, "garage:read")
	s.expectWorks(c, ann)
	writable.mcp(c.Access, addCar).want(http.StatusForbidden)

	told := s.mcp("", "{}").header.Get("WWW-Authenticate") + s.mcp(c.Access, addCar).header.Get("WWW-Authenticate") +
		s.get("/.well-known/oauth-protected-resource/mcp").body + s.get("/.well-known/oauth-authorization-server").body
	if strings.Contains(told, "garage:write") {
		t.Errorf("an app is told to ask for writing: %s", told)
	}
}

func TestADoubleTapOnSignUpGivesTheAppItsGrant(t *testing.T) {
	onBothBackends(t, func(t *testing.T, s *site) {
		app := s.newApp()
		page, form := s.pageOf(app, "prompt", "create"), formOf(ann, "readOnly", "on")
		replies := make([]reply, 2)
		var taps sync.WaitGroup
		for i := range replies {
			taps.Go(func() { replies[i] = s.post(page, form) })
		}
		taps.Wait()
		for _, answer := range append(replies, s.post(page, form)) {
			c := s.keep(app, s.redeem(app, answer.returned().Get("code")))
			testkit.Equal(t, c.Scope, "garage:read")
			s.expectWorks(c, ann)
		}
	})
}

func TestSignUpShowsAllMistakesAtOnce(t *testing.T) {
	s := newSite(t, testkit.Settings{"MCP_SIGNUP": "code", "MCP_SIGNUP_CODE": "class-7"})
	page := s.pageOf(s.newApp(), "prompt", "create")
	s.post(page, formOf("ann@nowhere", "password", "weak", "name", "A", "lastName", "Two\nlines")).
		want(http.StatusBadRequest, errorAt("email", "badEmail"), errorAt("password", "passwordRule"),
			errorAt("name", "badName"), errorAt("lastName", "badName"), errorAt("inviteCode", "noInviteCode"))
	s.get(page).want(http.StatusOK, `autocomplete="new-password"`, `minlength="8"`,
		`passwordrules="minlength: 8; maxlength: 15; required: lower; required: upper; required: digit;"`)
}

func TestSignUpTakesTheNamesThatTheBackendTakes(t *testing.T) {
	form, latinHint := formOf(ann, "name", "Олена", "lastName", "O'Neil"), oauth.Languages["en"]["nameRule"]
	remoteGarage := newSite(t, testkit.Settings{"MCP_SERVE_API": "true"}).url + "/api"
	for _, baseURL := range []string{"", remoteGarage} {
		s := newSite(t, testkit.Settings{"QAUTO_BASE_URL": baseURL})
		page := s.pageOf(s.newApp(), "prompt", "create")
		testkit.Equal(t, strings.Contains(s.get(page).body, latinHint), false)
		s.code(page, form)
		s.mcp(s.connect(ann).Access, callOf("get_account", "{}")).want(http.StatusOK, "Олена", "O'Neil")
	}

	hosted := newSite(t, testkit.Settings{"QAUTO_BASE_URL": testkit.NewHosted(t).URL})
	page := hosted.pageOf(hosted.newApp(), "prompt", "create")
	hosted.get(page).want(http.StatusOK, latinHint)
	hosted.post(page, form).
		want(http.StatusBadRequest, errorAt("name", "badLatinName"), errorAt("lastName", "badLatinName"))
}

func TestANonLatinDomainSignsInByEitherSpelling(t *testing.T) {
	onBothBackends(t, func(_ *testing.T, s *site) {
		for made, other := range map[string]string{
			"ann@пошта.укр":               "ann@xn--80a1acn3a.xn--j1amh",
			"bob@xn--80a1acn3a.xn--j1amh": "Bob@Пошта.укр",
		} {
			s.signUp(made)
			s.expectWorks(s.connect(made), made)
			s.expectWorks(s.connect(other), made)
			s.post(s.pageOf(s.newApp()), formOf(other, "password", "Wrong1234")).
				want(http.StatusBadRequest, errorAt("password", "wrongPassword"))
		}
	})
}
