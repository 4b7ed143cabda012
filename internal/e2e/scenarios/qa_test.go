package scenarios

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"qauto-mcp/internal/config"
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
		testkit.Equal(t, c.Want("ok", "delete_account", args{"confirmEmail": "Gone@example.com"}).ChangeID, "")
		c.Want(models.NotSignedIn, "signin", args{"email": "gone@example.com", "password": testkit.Password})
	})
}

func seedThrowaway(t *testing.T, c *testkit.Client) models.Credentials {
	t.Helper()
	reply := c.Want("ok", "seed_garage", args{"cars": 1, "expensesPerCar": 1, "newAccount": true}, "delete_account")
	return testkit.Convert[models.Credentials](t, reply.Data)
}

func TestAThrowawayAccountGoesInOneCall(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		addCar(c, "Audi", "TT", 1)
		first, second, kept := seedThrowaway(t, c), seedThrowaway(t, c), seedThrowaway(t, c)
		c.Want("ok", "delete_account", args{"confirmEmail": strings.ToUpper(first.Email)}, first.Email)
		c.Want(models.NotSignedIn, "signin", args{"email": first.Email, "password": first.Password})
		c.Want(models.Refused, "delete_account", args{"confirmEmail": first.Email}, "gone")
		testkit.Equal(t, len(c.Cars()), 1)

		// An account that got a password of its own is no longer a throwaway one.
		c.Want("ok", "signin", args{"email": kept.Email, "password": kept.Password})
		c.Want("ok", "delete_account", args{"confirmEmail": second.Email})
		callAPI(t, c, "PUT /users/password", args{"body": args{
			"oldPassword": kept.Password, "password": testkit.Password, "repeatPassword": testkit.Password,
		}}, "200")
		const lookalike = "qa-abcdefghijkl@example.com"
		c.SignUp(lookalike)
		c.SignUp("ann@example.com")
		for _, email := range []string{kept.Email, lookalike} {
			c.Want(models.Refused, "delete_account", args{"confirmEmail": email}, "signin")
		}
		c.Want("ok", "signin", args{"email": kept.Email, "password": testkit.Password})
		c.Want("ok", "signin", args{"email": lookalike, "password": testkit.Password})
	})
}

func TestAThrowawayAccountGoesInOneCallAfterARestart(t *testing.T) {
	t.Parallel()
	for _, backend := range []testkit.Settings{nil, testkit.NewHosted(t).Account(t, driver)} {
		folder := t.TempDir()
		settings := allToolsets.With(backend).With(testkit.Settings{"QAUTO_DATABASE": filepath.Join(folder, "garage.db")})
		data := config.Folders{Data: filepath.Join(folder, "data")}
		start := func(folders config.Folders) *testkit.Client {
			return testkit.InProcess(t, settings, func(cfg *config.Config) { cfg.Folders = folders })
		}
		start(data).Want(models.Refused, "delete_account", args{"confirmEmail": "qa-abcdefghijkl@example.com"})
		if _, err := os.Stat(data.Data); err == nil {
			t.Error("the key was made before it was needed")
		}

		seeded := start(data).Want("ok", "seed_garage", args{"newAccount": true}, "email alone")
		testkit.Equal(t, seeded.ChangeID, "")
		throwaway := args{"confirmEmail": testkit.Convert[models.Credentials](t, seeded.Data).Email}
		start(config.Folders{Data: t.TempDir()}).Want(models.Refused, "delete_account", throwaway, "another machine")
		testkit.Equal(t, start(data).Want("ok", "delete_account", throwaway).ChangeID, "")

		// A file stands where the folder should be.
		start(config.Folders{Data: data.ThrowawayKey()}).
			Want("ok", "seed_garage", args{"newAccount": true}, "Keep its password")
	}
}

func TestAThrowawayAccountOutlivesItsProcessByDefault(t *testing.T) {
	t.Parallel()
	settings := allToolsets.With(testkit.Home(t))
	email := seedThrowaway(t, testkit.Stdio(t, settings)).Email
	testkit.Stdio(t, settings).Want("ok", "delete_account", args{"confirmEmail": email})
}

func TestOnASharedServerOnlyItsMakerDeletesAThrowawayAccount(t *testing.T) {
	t.Parallel()
	settings := allToolsets.With(testkit.Settings{
		"QAUTO_DATABASE": filepath.Join(t.TempDir(), "garage.db"), "MCP_SECRET": strings.Repeat("s", 32),
		"MCP_FALLBACK_ACCOUNT": "off",
	})
	url, replica := testkit.ServeHTTP(t, settings).URL, testkit.ServeHTTP(t, settings).URL
	nobody := testkit.HTTP(t, url, nil)
	nobody.SignUp(driver)
	nobody.SignUp("bob@example.com")
	throwaway := args{"confirmEmail": seedThrowaway(t, testkit.HTTP(t, url, testkit.Credentials(driver))).Email}

	nobody.Want(models.Refused, "delete_account", throwaway)
	testkit.HTTP(t, url, testkit.Credentials("bob@example.com")).Want(models.Refused, "delete_account", throwaway)
	testkit.HTTP(t, url, map[string]string{"X-QAuto-Email": driver, "X-QAuto-Password": "Wrong2468x"}).
		Want(models.NotSignedIn, "delete_account", throwaway)
	testkit.HTTP(t, replica, testkit.Credentials(driver)).Want("ok", "delete_account", throwaway)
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

func TestAnAccountStaysWhereSignUpIsClosed(t *testing.T) {
	t.Parallel()
	settings := testkit.Settings{"QAUTO_DATABASE": filepath.Join(t.TempDir(), "garage.db"), "MCP_TOOLSETS": "all"}
	testkit.InProcess(t, settings).SignUp(driver)
	c := testkit.InProcess(t, settings.With(testkit.Settings{"MCP_SIGNUP": "closed"}))
	c.Want("ok", "signin", args{"email": driver, "password": testkit.Password})
	testkit.Equal(t, c.Want(models.Refused, "delete_account", args{"confirmEmail": driver}).StatusCode, 403)
	c.Want("ok", "get_cars", nil)
}
