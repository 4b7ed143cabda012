package oauth_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func TestOnlyOurOwnAccessTokenIsAccepted(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	c := s.connect(ann)
	code := s.code(s.pageOf(c.app), formOf(ann))
	for _, token := range []string{"foreign", altered(c.Access), c.Access[:len(c.Access)-1], c.Refresh, c.app, code} {
		s.expectInvalid(token)
	}
	s.refresh(c, "refresh_token", c.Access).refused("invalid_grant")
	s.redeem(c.app, c.Refresh).refused("invalid_grant")

	// These servers have the same database, so only the token's seal keeps it out.
	for _, other := range []testkit.Settings{
		{"MCP_PUBLIC_URL": "https://other.example.com"},
		{"QAUTO_BASE_URL": testkit.NewHosted(t).URL},
		{"MCP_SECRET": "another server's secret"},
	} {
		s.replica(other).expectInvalid(c.Access)
	}
	s.replica(nil).expectWorks(c, ann)
}

func TestATokenGoesInTheHeaderOnly(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	c := s.connect(ann)
	s.send(http.MethodPost, "/mcp?access_token="+c.Access, "{}").want(http.StatusUnauthorized)
	s.send(http.MethodPost, "/mcp?access_token="+c.Access, "{}", "Authorization", "Bearer "+c.Access).
		want(http.StatusBadRequest, "one token")
	s.mcp(c.Access, "{}", "Authorization", "Bearer "+c.Access).want(http.StatusBadRequest, "one token")
	s.mcp("", callOf("get_cars", "{}"), "Authorization", "bearer "+c.Access).want(http.StatusOK, ann)
}

func toolNames(t *testing.T, client *testkit.Client) (names []string) {
	for tool, err := range client.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, tool.Name)
	}
	return names
}

func TestAReadOnlyGrantCannotWrite(t *testing.T) {
	onBothBackends(t, func(t *testing.T, s *site) {
		full := s.signUp(ann).connect(ann)
		asked := s.keep(full.app, s.redeem(full.app, s.code(s.pageOf(full.app, "scope", "garage:read"), formOf(ann))))
		chosen := s.connect(ann, "readOnly", "on")
		narrowed := s.refreshed(full, "scope", "garage:read")
		for _, c := range []connection{asked, chosen, narrowed, s.refreshed(chosen, "scope", "garage:read garage:write")} {
			testkit.Equal(t, c.Scope, "garage:read")
			s.expectWorks(c, ann)
			deleteCar := callOf("call_api", `{"method":"DELETE","path":"/cars/1001"}`)
			for _, message := range []string{addCar, "[" + addCar + "]", deleteCar} {
				challenge := s.mcp(c.Access, message).want(http.StatusForbidden).header.Get("WWW-Authenticate")
				testkit.Contains(t, challenge,
					`error="insufficient_scope"`, `scope="garage:read garage:write"`, "resource_metadata=")
			}
			// Of two names, the check for the 403 reads the first and the SDK reads the last.
			s.mcp(c.Access, strings.Replace(addCar, `"name"`, `"name":"get_cars","name"`, 1)).want(http.StatusOK, "unknown tool")
		}
		names := toolNames(t, s.client(chosen))
		testkit.Equal(t, []bool{slices.Contains(names, "get_cars"), slices.Contains(names, "add_car")}, []bool{true, false})
		testkit.Equal(t, len(s.client(full).Cars()), 0)
		testkit.Equal(t, s.refreshed(narrowed).Scope, "garage:read garage:write")
	})
}

func TestUnderATokenNothingAsksForAPasswordOrAHandle(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	c := s.connect(ann)
	client := s.client(c)
	tools := s.mcp(c.Access, `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`).
		want(http.StatusOK, `"signout"`, `"add_car"`)
	prompts := s.mcp(c.Access, `{"jsonrpc":"2.0","id":1,"method":"prompts/list"}`).want(http.StatusOK, "analyze_cars")
	offered := tools.body + prompts.body + client.InitializeResult().Instructions
	if word := regexp.MustCompile(`\bsign(in|up)\b|"session"`).FindString(offered); word != "" {
		t.Errorf("%s is offered", word)
	}
	s.mcp(c.Access, callOf("signin", "{}")).want(http.StatusOK, "unknown tool")

	client.Want("ok", "signout", nil)
	s.expectEnded(c)
}

func TestATokenCannotLeaveItsAccount(t *testing.T) {
	onBothBackends(t, func(t *testing.T, s *site) {
		c := s.signUp(ann).connect(ann)
		client := s.client(c)
		for _, route := range []string{
			"POST /auth/signin", "POST /auth/signup", "GET /auth/logout", "POST /auth/resetPassword",
			"PUT /users/password", "PUT /users/email", "DELETE /users",
			"POST api/AUTH/signin/", "POST /%61uth/signin", "POST /cars/../auth/signin",
			"POST /cars/%2e%2e/auth/signin", "PUT /users/password?/cars", "POST //auth/signin",
		} {
			method, path, _ := strings.Cut(route, " ")
			client.Want(models.Refused, "call_api", testkit.Args{"method": method, "path": path}, "browser")
		}
		client.Want(models.Refused, "seed_garage", testkit.Args{"newAccount": true}, "newAccount")
		client.Want("ok", "call_api", testkit.Args{"method": "GET", "path": "/api/expenses?page=1"}, "200")
		inEuros := testkit.Args{"method": "PUT", "path": "/users/settings", "body": `{"currency":"eur"}`}
		client.Want("ok", "call_api", inEuros, "200")

		signedUp := testkit.HTTP(t, s.url+"/mcp", testkit.Credentials(bob)).SignUp(bob)
		handle := testkit.Convert[struct{ Session string }](t, signedUp.Data).Session
		withHandle := callOf("get_cars", `{"session":"`+handle+`"}`)
		s.mcp(c.Access, withHandle, "X-QAuto-Email", bob, "X-QAuto-Password", testkit.Password).
			want(http.StatusOK, `"account":"`+ann+`"`)
	})
}

func TestHeadersGoOnWorkingAndAHandleAloneDoesNot(t *testing.T) {
	s := newSite(t, testkit.Settings{"MCP_FALLBACK_ACCOUNT": "on"}).signUp(ann)
	client := testkit.HTTP(t, s.url+"/mcp", testkit.Credentials(ann))
	testkit.Equal(t, client.Want("ok", "get_cars", nil).Account, ann)
	handle := testkit.Convert[struct{ Session string }](t, client.SignUp(bob).Data).Session
	testkit.Equal(t, client.Want("ok", "get_cars", testkit.Args{"session": handle}).Account, bob)

	withHandle := callOf("get_cars", `{"session":"`+handle+`"}`)
	s.mcp("", callOf("get_cars", "{}")).want(http.StatusUnauthorized)
	s.mcp("", withHandle).want(http.StatusUnauthorized)
	s.mcp("", withHandle, "X-QAuto-Email", ann).want(http.StatusOK, "not_signed_in")
	s.mcp("", withHandle, "X-QAuto-Email", ann, "X-QAuto-Password", "Wrong1234").want(http.StatusOK, "not_signed_in")
	// A proxy's own password may travel beside ours, but a bad token is never passed over.
	s.mcp("", withHandle, "X-QAuto-Email", ann, "X-QAuto-Password", testkit.Password, "Authorization", "Basic eDp5").
		want(http.StatusOK, bob)
	s.mcp("bad", withHandle, "X-QAuto-Email", ann, "X-QAuto-Password", testkit.Password).want(http.StatusUnauthorized)
}

func TestATokenGetsItsAccountsShareAndIsCounted(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	c := s.connect("ANN@example.com")
	server, _ := testkit.NewServer(t, s.settings)
	for token, want := range map[string]string{c.Access: ann, altered(c.Access): ""} {
		account, proved := server.Sender(http.Header{"Authorization": {"Bearer " + token}}, nil)
		testkit.Equal(t, account, want)
		testkit.Equal(t, proved, want != "")
	}
	s.expectWorks(c, ann)
	s.get("/metrics").want(http.StatusOK, `qauto_mcp_tool_calls_total{outcome="ok",tool="get_cars"} 1`)
}
