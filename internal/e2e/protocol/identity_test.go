package protocol

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func handleIn(t *testing.T, reply testkit.Reply) string {
	return testkit.Convert[struct{ Session string }](t, reply.Data).Session
}

func wantCars(t *testing.T, c *testkit.Client, arguments args, account string, count int) {
	t.Helper()
	testkit.Equal(t, c.Want("ok", "get_cars", arguments).HasItems(count).Account, account)
}

func TestTheOrderOfIdentity(t *testing.T) {
	t.Parallel()
	url, log := serve(t, testkit.Settings{"MCP_FALLBACK_ACCOUNT": "on"})
	nobody := testkit.HTTP(t, url, map[string]string{"X-QAuto-Email": "", "QAUTO_PASSWORD": " "})
	handle := handleIn(t, nobody.SignUp("handle@example.com"))
	nobody.SignUp(driver)
	nobody.Want("added", "add_car", args{"model": "Panda", "session": handle})

	// Nobody's sign-up changed who anybody is.
	wantCars(t, nobody, nil, "local", 0)
	for _, headers := range []map[string]string{
		testkit.Credentials(driver),
		{"QAUTO_EMAIL": " " + driver, "QAUTO_PASSWORD": testkit.Password},
		{"QAUTO_EMAIL": "", "X-QAuto-Email": driver, "QAUTO_PASSWORD": testkit.Password},
	} {
		c := testkit.HTTP(t, url, headers)
		wantCars(t, c, args{"session": handle}, "handle@example.com", 1)
		confirmed := c.Want("ok", "signin", nil)
		testkit.Equal(t, [2]string{confirmed.Account, handleIn(t, confirmed)}, [2]string{driver, ""})
		c.Want("ok", "signout", nil)
		wantCars(t, c, args{"sessionId": "the host's own"}, driver, 0)
	}

	// A handle under another name must not be dropped, or the call would be the fall-back account's.
	for _, name := range []string{"session_id", "handle"} {
		nobody.Want(models.InvalidInput, "add_car", args{"model": "TT", name: handle}, "session")
		params := &mcp.GetPromptParams{Name: "analyze_cars", Arguments: map[string]string{name: handle}}
		if _, err := nobody.GetPrompt(t.Context(), params); err == nil {
			t.Errorf("the prompt dropped %s", name)
		}
	}
	nobody.Want("ok", "get_cars", args{"version": "1", "sessionID": "the host's own"})

	params := &mcp.GetPromptParams{Name: "analyze_cars", Arguments: map[string]string{"session": handle}}
	prompt, err := nobody.GetPrompt(t.Context(), params)
	if err != nil {
		t.Fatal(err)
	}
	testkit.Contains(t, prompt.Messages[0].Content.(*mcp.TextContent).Text, "Panda")
	if strings.Contains(log.String(), handle) {
		t.Error("the handle is in the log")
	}
}

func TestCredentialsThatFailNeverFallBack(t *testing.T) {
	t.Parallel()
	url, _ := serve(t, testkit.Settings{"MCP_FALLBACK_ACCOUNT": "on"})
	owner := testkit.HTTP(t, url, testkit.Credentials(driver))
	handle := handleIn(t, owner.SignUp(driver))
	owner.Want("added", "add_car", args{"model": "TT"}) // the right pair is now cached

	for want, headers := range map[string]map[string]string{
		"Wrong email or password": {"X-QAuto-Email": driver, "X-QAuto-Password": "Wrong2468x"},
		"X-QAuto-Password":        {"X-QAuto-Email": driver, "X-QAuto-Pass": testkit.Password},
		"X-QAuto-Email":           {"X-QAuto-Password": testkit.Password},
		"unexpanded":              {"X-QAuto-Email": driver, "X-QAuto-Password": "${QAUTO_PASSWORD}"},
		"Email is invalid":        {"X-QAuto-Email": "local", "X-QAuto-Password": testkit.Password},
	} {
		c := testkit.HTTP(t, url, headers)
		c.Want(models.NotSignedIn, "get_cars", nil, want)
		c.Want(models.NotSignedIn, "add_car", args{"model": "R8"}, want)
		testkit.Equal(t, c.Want("ok", "get_brands", nil).Account, "")
		_, err := c.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: "analyze_cars"})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the prompt gave %v, not %s", err, want)
		}
	}
	for _, bad := range []string{"x", handle[1:], handle + "A", strings.ToUpper(handle), "${SESSION}"} {
		owner.Want(models.NotSignedIn, "get_cars", args{"session": bad}, "session")
	}
}

func TestAHandleLivesAsLongAsItsOwnSID(t *testing.T) {
	t.Parallel()
	qauto := testkit.NewHosted(t)
	replica := func(secret string) *testkit.Client {
		url, _ := serve(t, testkit.Settings{"QAUTO_BASE_URL": qauto.URL, "MCP_SECRET": secret})
		return testkit.HTTP(t, url, testkit.Credentials(driver))
	}
	one, two, stranger := replica("shared"), replica("shared"), replica("")
	first := args{"session": handleIn(t, one.SignUp(driver))}
	second := args{"session": handleIn(t, one.Want("ok", "signin", args{"email": driver, "password": testkit.Password}))}

	two.Want("ok", "get_cars", first)
	stranger.Want(models.NotSignedIn, "get_cars", first, "MCP_SECRET")
	two.Want("ok", "signout", first)
	one.Want(models.NotSignedIn, "get_cars", first, "signin")
	one.Want(models.NotSignedIn, "signout", first)
	one.Want("ok", "get_cars", second)
	one.Want("ok", "get_cars", nil)

	qauto.On("GET /cars", 1, testkit.ExpireSession)
	one.Want(models.NotSignedIn, "get_cars", second)
}

func TestWhenTheServersOwnAccountIsUsed(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		settings testkit.Settings
		header   string
		used     bool
	}{
		{testkit.Settings{}, "", true},
		{testkit.Settings{}, "X-Forwarded-For", false},
		{testkit.Settings{"MCP_HOST": "0.0.0.0"}, "", false},
	} {
		url, _ := serve(t, testkit.Settings{"MCP_FALLBACK_ACCOUNT": "auto"}.With(test.settings))
		headers := map[string]string{}
		if test.header != "" {
			headers[test.header] = "1"
		}
		if c := testkit.HTTP(t, url, headers); test.used {
			c.Want("ok", "get_cars", nil)
		} else {
			c.Want(models.NotSignedIn, "get_cars", nil, "X-QAuto-Email", "nginx", "MCP_FALLBACK_ACCOUNT")
		}
	}
}

func TestAPairThatJustFailedIsRefusedFromMemory(t *testing.T) {
	t.Parallel()
	qauto := testkit.NewHosted(t)
	url, _ := serve(t, qauto.Account(t, driver))
	wrong := testkit.HTTP(t, url, map[string]string{"X-QAuto-Email": driver, "X-QAuto-Password": "Wrong2468x"})
	for range 5 {
		wrong.Want(models.NotSignedIn, "get_cars", nil, "Wrong email or password")
		wrong.Want(models.NotSignedIn, "signin", args{"email": driver, "password": "Wrong2468x"})
	}
	testkit.Equal(t, qauto.Count("POST /auth/signin"), 1)
	testkit.HTTP(t, url, testkit.Credentials(driver)).Want("ok", "get_cars", nil)
}

func TestACachedSignInEndsWithItsCredentials(t *testing.T) {
	t.Parallel()
	url, log := serve(t, testkit.Settings{"MCP_TOOLSETS": "all"})
	c := testkit.HTTP(t, url, testkit.Credentials(driver))
	moveAway := func(email string, more args) {
		c.Want("added", "add_car", args{"model": "TT"})
		more["method"], more["path"], more["body"] = "PUT", "/users/email", args{"email": email, "password": testkit.Password}
		c.Want("ok", "call_api", more, "200")
	}
	moveAway("first@example.com", args{"session": handleIn(t, c.SignUp(driver))})
	c.SignUp(driver)
	wantCars(t, c, nil, driver, 0)

	moveAway("second@example.com", args{})
	c.Want(models.NotSignedIn, "get_cars", nil)
	testkit.Contains(t, log.String(), "tool=get_cars claimed="+driver+" outcome=not_signed_in")
}

func TestCallersAtOnceKeepTheirOwnGarages(t *testing.T) {
	t.Parallel()
	qauto := testkit.NewHosted(t)
	url, _ := serve(t, testkit.Settings{"QAUTO_BASE_URL": qauto.URL})
	var calls sync.WaitGroup
	clients := map[string]*testkit.Client{}
	for _, model := range []string{"TT", "X5", "Panda"} {
		qauto.Account(t, model+"@example.com")
		c := testkit.HTTP(t, url, testkit.Credentials(model+"@example.com"))
		clients[model] = c
		for mileage := range 20 {
			calls.Go(func() {
				if _, err := c.Try(t.Context(), "add_car", args{"model": model, "mileage": mileage}); err != nil {
					t.Error(err)
				}
			})
		}
	}
	calls.Wait()
	for model, c := range clients {
		testkit.Equal(t, strings.Count(c.Want("ok", "get_cars", nil).Text, fmt.Sprintf(`"model":%q`, model)), 20)
	}
	testkit.Equal(t, qauto.Count("POST /auth/signin"), 3)
}

func TestAStrayWordInAPromptIsNoSession(t *testing.T) {
	t.Parallel()
	url, _ := serve(t, testkit.Settings{"MCP_FALLBACK_ACCOUNT": "on"})
	c := testkit.HTTP(t, url, nil)
	c.Want("added", "add_car", args{"brand": "BMW", "model": "X5"})
	split := map[string]string{"car": "BMW", "session": "X5"}
	if _, err := c.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: "review_fuel", Arguments: split}); err != nil {
		t.Error(err)
	}
}
