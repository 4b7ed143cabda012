package scenarios

import (
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func TestTheCurrentAccountOnStdio(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		addCar(c, "Audi", "TT", 1)

		signedUp := c.SignUp("second@example.com")
		testkit.Mentions(t, signedUp.Message, "QAUTO_EMAIL")
		signedUp.Has(`{"photoFilename":"default-user.png","currency":"usd","distanceUnits":"km","session":null}`)
		testkit.Equal(t, c.Want("ok", "get_cars", nil).HasItems(0).Account, "second@example.com")

		mistyped := args{"email": "second@example.com", "password": "Wrong2468x"}
		wrong := c.Want(models.NotSignedIn, "signin", mistyped, "Wrong email or password")
		testkit.Equal(t, wrong.StatusCode, 400)
		c.Want(models.InvalidInput, "signin", args{"email": "second@example.com"}, "password")
		testkit.Equal(t, c.Want("ok", "get_cars", nil).Account, "second@example.com")

		if next := c.Want("ok", "signout", nil).Account; next == "second@example.com" {
			t.Errorf("still signed in as %s", next)
		}
		nested := args{"credentials": args{"email": "second@example.com", "password": testkit.Password}}
		testkit.Equal(t, c.Want("ok", "signin", nested).Account, "second@example.com")
	})
}

func TestSigningOutGoesBackToTheConfiguredAccount(t *testing.T) {
	on(t, []backend{local, hosted}, func(t *testing.T, c *testkit.Client) {
		own := c.Want("added", "add_car", args{"model": "TT"}).Account
		for i, back := range []string{"signout", "signin"} {
			c.SignUp(strings.Repeat("x", i+1) + "@example.com")
			testkit.Equal(t, c.Want("ok", back, nil).Account, own)
			testkit.Equal(t, c.Want("ok", "get_cars", nil).HasItems(1).Account, own)
		}
	})
}

func TestSignUpRules(t *testing.T) {
	on(t, everywhere, func(_ *testing.T, c *testkit.Client) {
		form := func(field string, value any) args {
			form := args{"name": "Test", "lastName": "Driver", "email": "new@example.com", "password": testkit.Password}
			form[field] = value
			return form
		}
		c.Want(models.InvalidInput, "signup", args{"password": testkit.Password}, "name", "lastName", "email")
		c.Want(models.InvalidInput, "signup", form("password", "nodigitshere"), "password", "digit")
		c.Want(models.InvalidInput, "signup", form("password", testkit.Password+"toolong"), "password", "8", "15")
		c.Want(models.InvalidInput, "signup", form("repeatPassword", "Other2468x"), "repeatPassword")
		c.Want(models.Refused, "signup", form("email", "not an address"), "Email is incorrect")
		c.Want("ok", "signup", form("repeatPassword", testkit.Password))
		c.Want(models.Refused, "signup", form("name", "Again"), "User already exists", "signin")
	})
}

func TestSignUpTakesAnyNameWhereThereIsALogbook(t *testing.T) {
	form := args{"name": "Олена", "lastName": "O'Neil", "email": "new@example.com", "password": testkit.Password}
	testkit.InProcess(t, nil).Want("ok", "signup", form)
	hosted := testkit.InProcess(t, testkit.Settings{"QAUTO_BASE_URL": testkit.NewHosted(t).URL})
	hosted.Want(models.Refused, "signup", form, "Latin")
}

func TestConfiguredCredentialsThatFailAreNeverSkipped(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ email, password, want string }{
		{driver, testkit.Password, "QAUTO_BASE_URL"},
		{driver, "", "QAUTO_PASSWORD"},
		{"", testkit.Password, "QAUTO_EMAIL"},
		{driver, "${user_config.password}", "QAUTO_PASSWORD"},
		{"${EMAIL}", "${PASSWORD}", "QAUTO_EMAIL"},
	} {
		c := testkit.InProcess(t, testkit.Settings{"QAUTO_EMAIL": test.email, "QAUTO_PASSWORD": test.password})
		c.Want(models.NotSignedIn, "add_car", args{"model": "TT"}, test.want)
		c.Want(models.NotSignedIn, "signin", nil, test.want)
		c.Want("ok", "get_brands", nil)
		tried := strings.Contains(c.Log.String(), "/auth/signin")
		if tried != (test.email == driver && test.password == testkit.Password) {
			t.Errorf("%+v: a sign-in was tried: %t", test, tried)
		}
	}
}

func TestTheConfiguredAccountWorksAsSoonAsItIsMade(t *testing.T) {
	t.Parallel()
	c := testkit.InProcess(t, testkit.Settings{"QAUTO_EMAIL": driver, "QAUTO_PASSWORD": testkit.Password})
	c.Want(models.NotSignedIn, "get_cars", nil)
	c.SignUp(driver)
	c.Want("ok", "signout", nil)
	testkit.Equal(t, c.Want("ok", "get_cars", nil).Account, driver)
}

func TestUpdateAccount(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		c.Want(models.InvalidInput, "update_account", args{"force": true}, "lastName", "currency")
		c.Want("ok", "update_account", args{
			"lastName": "Rider", "country": "Ukraine", "dateBirth": "1990-02-03", "currency": "UAH", "distanceUnits": "mi",
		})
		account := c.Want("ok", "get_account", nil).
			Has(`{"lastName":"Rider","dateBirth":"1990-02-03T00:00:00.000Z","country":"Ukraine",` +
				`"currency":"uah","distanceUnits":"ml"}`)
		testkit.Contains(t, string(account.Data), `"backend":"`)

		c.Want("added", "add_car", args{"model": "TT", "mileage": 10}, "10 mi")
		addFill(t, c, "", "", 100, 30, 50)
		c.Want(models.Refused, "update_account", args{"lastName": "Other", "distanceUnits": "km"}, "1", "force")
		c.Want("ok", "update_account", args{"currency": "uah"}).Has(`{"lastName":"Rider","distanceUnits":"ml"}`)
		c.Want("ok", "update_account", args{"distanceUnits": "km", "force": true}).
			Has(`{"currency":"uah","distanceUnits":"km"}`)
		testkit.Equal(t, c.Fills("")[0].Mileage, 100)
	})
}
