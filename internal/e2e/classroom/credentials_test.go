package classroom

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
	"qauto-mcp/internal/testkit/pgtest"
)

const otherPassword = "Other2468x"

func passwordChange(path string) testkit.Args {
	body := testkit.Args{"oldPassword": testkit.Password, "password": otherPassword, "repeatPassword": otherPassword}
	return testkit.Args{"method": "PUT", "path": path, "body": body}
}

func emailChange(path, email string) testkit.Args {
	return testkit.Args{"method": "PUT", "path": path, "body": testkit.Args{"email": email, "password": testkit.Password}}
}

// replicaPair is the URLs of two servers with one garage.
type replicaPair [2]string

func TestCredentialsEndOnEveryReplica(t *testing.T) {
	t.Parallel()
	for name, backend := range map[string]func(*testing.T) testkit.Settings{
		"sqlite": func(t *testing.T) testkit.Settings {
			return testkit.Settings{"QAUTO_DATABASE": filepath.Join(t.TempDir(), "garage.db")}
		},
		"postgres": func(t *testing.T) testkit.Settings {
			testkit.OnlyLarge(t)
			return testkit.Settings{"QAUTO_DATABASE": pgtest.Start(t).NewDatabase(t)}
		},
		"postgres behind PgBouncer": func(t *testing.T) testkit.Settings {
			testkit.OnlyLarge(t)
			return testkit.Settings{"QAUTO_DATABASE": pgtest.Start(t).StartPooler(t, 2).NewDatabase(t)}
		},
		"api process": func(t *testing.T) testkit.Settings {
			return testkit.Settings{"QAUTO_BASE_URL": testkit.ServeAPI(t, nil).URL}
		},
	} {
		t.Run(name, func(t *testing.T) {
			settings := backend(t).With(testkit.Settings{"MCP_SECRET": sharedSecret, "MCP_TOOLSETS": "all"})
			var replicas replicaPair
			together(t, len(replicas), func(i int) { replicas[i] = testkit.ServeHTTP(t, settings).URL })

			replicas.newPassword(t, "ann@example.com", "/users/password")
			replicas.newPassword(t, "bob@example.com", "/api/%55s%65rs/PASSWORD/?x")
			replicas.newEmail(t)
			replicas.lookalikes(t)
			replicas.changeByHandle(t, testkit.InProcess(t, settings))
		})
	}
}

// signedIn makes an account with a car, and returns a client on each replica whose sign-in is cached, and a handle.
func (p replicaPair) signedIn(t *testing.T, email string) (clients [2]*testkit.Client, handle string) {
	handle = handleIn(t, testkit.HTTP(t, p[0], nil).SignUp(email))
	for i, url := range p {
		clients[i] = testkit.HTTP(t, url, testkit.Credentials(email))
		clients[i].Call("add_car", testkit.Args{"model": "TT"})
		testkit.Equal(t, len(clients[i].Cars()), 1)
	}
	return clients, handle
}

func (p replicaPair) newPassword(t *testing.T, email, path string) {
	clients, handle := p.signedIn(t, email)
	clients[0].Want("ok", "call_api", passwordChange(path)).Has(`{"statusCode":200}`)
	for i, old := range clients {
		testkit.Equal(t, old.Want(models.NotSignedIn, "signin", nil).Account, "")
		old.Want(models.NotSignedIn, "get_cars", nil)
		old.Want(models.NotSignedIn, "add_car", testkit.Args{"model": "R8"})
		old.Want(models.NotSignedIn, "signin", testkit.Args{"session": handle})
		old.Want(models.NotSignedIn, "delete_account", testkit.Args{"session": handle, "confirmEmail": email})
		testkit.Equal(t, len(testkit.HTTP(t, p[i], headersOf(email, otherPassword)).Cars()), 1)
	}
}

func (p replicaPair) newEmail(t *testing.T) {
	for maker, email := range []string{"cat@example.com", "dan@example.com"} {
		clients, handle := p.signedIn(t, email)
		clients[0].Want("ok", "call_api", emailChange("/%75sers/email", "new."+email)).Has(`{"statusCode":200}`)
		testkit.HTTP(t, p[maker], nil).SignUp(email)
		for _, client := range clients {
			testkit.Equal(t, len(client.Cars()), 0)
			client.Want(models.NotSignedIn, "get_cars", testkit.Args{"session": handle})
		}
	}
}

func (p replicaPair) lookalikes(t *testing.T) {
	clients, _ := p.signedIn(t, "kit@example.com")
	for _, lookalike := range []string{"kİt@example.com", "\u212Ait@example.com"} {
		testkit.HTTP(t, p[0], testkit.Credentials(lookalike)).Want(models.NotSignedIn, "get_cars", nil)
		clients[0].Want(models.Refused, "delete_account", testkit.Args{"confirmEmail": lookalike})
		clients[0].Want(models.InvalidInput, "update_account", testkit.Args{"country": "Poland", "email": lookalike})
	}
}

func (p replicaPair) changeByHandle(t *testing.T, stdio *testkit.Client) {
	const email = "eve@example.com"
	clients, handle := p.signedIn(t, email)
	stdio.Want("ok", "signin", testkit.Args{"email": email, "password": testkit.Password})
	change := passwordChange("/users/password")
	change["session"] = handle
	clients[0].Want("ok", "call_api", change).Has(`{"statusCode":200}`)

	clients[1].Want("ok", "get_cars", testkit.Args{"session": handle}).HasItems(1)
	clients[0].Want(models.NotSignedIn, "get_cars", nil)
	for range 2 { // it must not become the built-in owner either
		stdio.Want(models.NotSignedIn, "get_cars", nil)
	}
	stdio.Want("ok", "signin", testkit.Args{"email": email, "password": otherPassword})
	testkit.Equal(t, len(stdio.Cars()), 1)
}

func TestTheOldPasswordEndsBeforeTheReplyToItsChange(t *testing.T) {
	t.Parallel()
	qauto := testkit.NewHosted(t)
	client := testkit.InProcess(t, qauto.Account(t, "ann@example.com").With(testkit.Settings{"MCP_TOOLSETS": "all"}))
	client.Want("ok", "get_cars", nil)
	meanwhile := make(chan testkit.Reply, 1)
	qauto.On("PUT /users/password", 1, testkit.After(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		reply, _ := client.Try(t.Context(), "get_cars", nil) // an error leaves the code empty
		meanwhile <- reply
		testkit.DropRequest(w, r, next)
	}))
	client.Want(models.OutcomeUnknown, "call_api", passwordChange("/users/password"))
	testkit.Equal(t, (<-meanwhile).Code, models.NotSignedIn)
	client.Want(models.NotSignedIn, "get_cars", nil)
}

func TestAnEndedSessionNamesNoAccount(t *testing.T) {
	t.Parallel()
	qauto := testkit.NewHosted(t)
	qauto.Account(t, "ann@example.com")
	server := testkit.ServeHTTP(t, testkit.Settings{"QAUTO_BASE_URL": qauto.URL})
	client := testkit.HTTP(t, server.URL, testkit.Credentials("ann@example.com"))
	testkit.Equal(t, client.Want("ok", "get_cars", nil).Account, "ann@example.com")
	qauto.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/signin") {
			testkit.Answer(http.StatusTooManyRequests, "", "Retry-After", "60")(w, r, next)
		} else {
			testkit.ExpireSession(w, r, next)
		}
	})
	testkit.Equal(t, client.Want(models.RateLimited, "get_cars", nil).Account, "")
}
