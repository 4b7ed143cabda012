package scenarios

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func TestSeedingThrowawayAccounts(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		exportOf := func(seed int) string {
			account := c.Want("ok", "get_account", nil).Account
			reply := c.Want("ok", "seed_garage", args{"cars": 3, "expensesPerCar": 10, "seed": seed, "newAccount": true})
			testkit.Equal(t, c.Want("ok", "get_account", nil).Account, account)
			seeded := testkit.Convert[struct {
				CarIDs, ExpenseIDs []models.ID
				Email, Password    string
			}](t, reply.Data)
			testkit.Equal(t, [2]int{len(seeded.CarIDs), len(seeded.ExpenseIDs)}, [2]int{3, 30})
			c.Want("ok", "signin", args{"email": seeded.Email, "password": seeded.Password})
			return testkit.Convert[exported](t, c.Want("ok", "export_expenses", nil).Has(`{"rows":30}`).Data).Text
		}
		first := exportOf(7)
		testkit.Equal(t, exportOf(7), first)
		if exportOf(8) == first {
			t.Error("another seed gave the same data")
		}
		c.Want(models.Refused, "seed_garage", args{"cars": 23}, "25")
		testkit.Equal(t, len(c.Cars()), 3)
	})
}

func TestAFailedSeedingSaysWhoseGarageItWas(t *testing.T) {
	t.Parallel()
	qauto, c := withFaults(t, nil)
	qauto.On("POST /expenses", 1, testkit.Answer(429, "", "Retry-After", "60"))
	// The start of the throwaway account's email.
	c.Want(models.RateLimited, "seed_garage", args{"newAccount": true}, "qa-")
	testkit.Equal(t, len(c.Cars()), 0)
	testkit.Equal(t, qauto.Count("DELETE /users"), 1)
}

func TestClearingAGarageAndDeletingAnAccount(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		c.SignUp("gone@example.com")
		c.Want("ok", "seed_garage", args{"cars": 2, "expensesPerCar": 4})
		c.Want("ok", "clear_garage", nil, "apply", "2", "8")
		testkit.Equal(t, [2]int{len(c.Cars()), len(c.Fills(""))}, [2]int{2, 8})
		c.Want("ok", "clear_garage", args{"apply": true}, "2", "8")
		c.Want("ok", "get_cars", nil).HasItems(0)

		c.Want(models.Refused, "delete_account", args{"confirmEmail": driver}, "gone@example.com")
		c.Want("ok", "delete_account", args{"confirmEmail": "Gone@example.com"})
		c.Want(models.NotSignedIn, "signin", args{"email": "gone@example.com", "password": testkit.Password})
	})
}

func TestTheOwnerCannotBeDeleted(t *testing.T) {
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		c.Want(models.Refused, "delete_account", args{"confirmEmail": "local"}, "clear_garage")
		reply := c.Want(models.Refused, "delete_account", args{"confirmEmail": driver}, "confirmEmail", "local")
		if strings.Contains(reply.Message, "clear_garage") {
			t.Errorf("another account's email brings advice to empty this one: %s", reply.Message)
		}
	})
}

func TestCallAPI(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		send := func(method, path string, body any) models.RawReply {
			reply := c.Want("ok", "call_api", args{"method": method, "path": path, "body": body})
			return testkit.Convert[models.RawReply](t, reply.Data)
		}
		refused := send("post", "/cars", args{"carBrandId": 1, "carModelId": 1, "mileage": -1})
		testkit.Equal(t, refused.StatusCode, 400)
		testkit.Contains(t, refused.Body, "Mileage has to be from 0 to 999999")
		testkit.Equal(t, send("POST", "cars", `{"carBrandId":1,"carModelId":1,"mileage":5}`).StatusCode, 201)
		testkit.Contains(t, send("GET", "/api/cars/models?carBrandId=4", nil).Body, "Cayenne")

		send("GET", "/auth/logout", nil)
		testkit.Contains(t, send("GET", "/cars", nil).Body, `"mileage":5`)

		signedUp := send("POST", "/auth/signup", args{
			"name": "Raw", "lastName": "User", "email": "raw@example.com",
			"password": "Other2468x", "repeatPassword": "Other2468x",
		})
		if signedUp.StatusCode != http.StatusCreated || strings.Contains(signedUp.Body, "sid") {
			t.Errorf("signing up gave %+v", signedUp)
		}
		testkit.Equal(t, len(c.Cars()), 1)
	})
}

func TestCallAPIGoesNowhereElse(t *testing.T) {
	t.Parallel()
	qauto, c := withFaults(t, nil)
	qauto.AllowRawRequests()
	elsewhere := testkit.NewHosted(t)
	elsewhere.Intercept(func(_ http.ResponseWriter, r *http.Request, _ http.Handler) {
		t.Errorf("%s reached another server", r.URL)
	})
	qauto.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		switch {
		case !strings.HasPrefix(r.URL.Path, "/api/") || strings.Contains(r.URL.Path, ".."):
			t.Errorf("%s is not below /api", r.URL)
		case r.URL.Path == "/api/moved":
			http.Redirect(w, r, elsewhere.URL, http.StatusFound)
		default:
			next.ServeHTTP(w, r)
		}
	})
	host := strings.TrimSuffix(strings.TrimPrefix(elsewhere.URL, "http://"), "/api")
	for _, path := range []string{
		elsewhere.URL + "/cars", "//" + host + "/api/cars", "/../secret",
		"/cars/%2e%2e/%2E%2E/x", "/%252e%252e/x", `/..\x`, "/cars\r\nHost: x",
	} {
		c.Want(models.InvalidInput, "call_api", args{"method": "GET", "path": path}, "path", "/api")
	}
	for _, path := range []string{"/@" + host, "/moved", "///" + host, "/a b?c=d e", "?x", "#x"} {
		c.Want("ok", "call_api", args{"method": "GET", "path": path})
	}
}

func TestAnAccountStaysWhereSignUpIsClosed(t *testing.T) {
	t.Parallel()
	settings := testkit.Settings{"QAUTO_DATABASE": filepath.Join(t.TempDir(), "garage.db"), "MCP_TOOLSETS": "all"}
	testkit.InProcess(t, settings).SignUp(driver)
	c := testkit.InProcess(t, settings.With(testkit.Settings{"MCP_SIGNUP": "closed"}))
	c.Want("ok", "signin", args{"email": driver, "password": testkit.Password})
	testkit.Equal(t, c.Want(models.Refused, "delete_account", args{"confirmEmail": driver}).StatusCode, 403)
	c.Want("ok", "get_cars", nil)
}
