package scenarios

import (
	"maps"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func with(base, more args) args {
	all := maps.Clone(base)
	maps.Copy(all, more)
	return all
}

func TestAFigureInAnotherUnitIsNeverStored(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		c.Want("ok", "update_account", args{"currency": "uah"})
		c.Want(models.InvalidInput, "add_car", args{"model": "TT", "miles": 5000}, "miles", "km")
		c.Want(models.InvalidInput, "add_car", args{"model": "TT", "km": 5000}, "km")
		car := c.Want("added", "add_car", args{"model": "TT", "mileage": 100, "currency": "EUR"}, "currency").CarID
		c.Want(models.InvalidInput, "update_car", args{"car": car, "mileage": 900, "unit": "miles"}, "unit")
		stored := addFill(t, c, car, daysAgo(0), 200, 40, 2000)

		for tool, base := range map[string]args{
			"add_expense":     {"mileage": 300, "liters": 42, "totalCost": 68},
			"update_expense":  {"expenseId": stored.ID, "totalCost": 68},
			"import_expenses": {"text": "date,odometer,liters,cost\n" + string(daysAgo(0)) + ",300,42,68\n", "apply": true},
		} {
			for name, value := range (args{"currency": "EUR", "unit": "us_gal", "gallons": 11}) {
				message := c.Want(models.InvalidInput, tool, with(base, args{name: value}), name, "UAH").Message
				if strings.Contains(message, "did you mean") || strings.Contains(message, "Ignored") ||
					tool == "import_expenses" && !strings.Contains(message, "fileVolumeUnit") {
					t.Errorf("%s gives a hint: %s", tool, message)
				}
			}
		}
		withPrice := args{"expenseId": stored.ID, "liters": 41, "pricePerLiter": 55}
		message := c.Want(models.InvalidInput, "update_expense", withPrice, "pricePerLiter").Message
		if strings.Contains(message, "did you mean") {
			t.Errorf("a price is taken for the total: %s", message)
		}
		c.Want(models.InvalidInput, "update_car", args{"car": car, "mileage": "84.000"}, "mileage")
		testkit.Equal(t, c.Fills(""), []models.Expense{stored})
		testkit.Equal(t, c.Cars()[0].Mileage, 200)

		// The account's own units can be honoured.
		c.Want("added", "add_expense", args{"mileage": 300, "liters": 42, "totalCost": 2100, "currency": "UAH", "unit": "l"})
	}, withoutLogbook)
}

func TestAnUnknownPriceIsNotLostInACorrection(t *testing.T) {
	on(t, []backend{apiProcess}, func(t *testing.T, c *testkit.Client) {
		car := c.Want("added", "add_car", args{"model": "TT", "mileage": 100}).CarID
		stored := addFill(t, c, car, daysAgo(0), 200, 40, 80)
		c.Want(models.InvalidInput, "update_expense", args{
			"expenseId": stored.ID, "liters": 41, "fuelPrice": 2,
		}, "fuelPrice", "pricePerLiter")
		c.Want("ok", "update_expense", args{
			"expenseId": stored.ID, "liters": 41, "priceCategory": "premium",
		}, "priceCategory")
	})
}

func TestCredentialsAreNeverSaidToBeUpdated(t *testing.T) {
	on(t, []backend{apiProcess}, func(t *testing.T, c *testkit.Client) {
		credentials := args{"password": testkit.Password, "new_password": testkit.Password, "email": "new@example.com"}
		for name, value := range credentials {
			c.Want(models.InvalidInput, "update_account", args{"country": "Poland", name: value}, name)
		}
		testkit.Equal(t, testkit.Convert[models.Profile](t, c.Want("ok", "get_account", nil).Data).Country, "")
		c.Want("ok", "update_account", args{"country": "Poland", "email": driver})
	})
}

func TestACallThatAsksForAPreviewChangesNothing(t *testing.T) {
	on(t, []backend{local}, func(_ *testing.T, c *testkit.Client) {
		car := addCar(c, "Audi", "TT", 100)
		for name, value := range (args{"dryRun": true, "dry_run": "true", "apply": false}) {
			c.Want(models.InvalidInput, "delete_car", args{"car": car, name: value}, name)
		}
		c.Want("ok", "delete_car", args{"car": car, "apply": true}, "apply")
	})
}

func TestEveryToolNamesAnArgumentThatItIgnores(t *testing.T) {
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		for tool, err := range c.Tools(t.Context(), nil) {
			if err != nil {
				t.Fatal(err)
			}
			unknown := args{"paintwork": testkit.Password, "wait_for_previous": true, "toolCallId": "c1"}
			message := c.Call(tool.Name, unknown).Message
			if !strings.Contains(message, "paintwork") || strings.Contains(message, "wait_for_previous") ||
				strings.Contains(message, "toolCallId") {
				t.Errorf("%s: %s", tool.Name, message)
			}
		}
	})
}

func TestAUsersTextIsNeverEdited(t *testing.T) {
	t.Parallel()
	c := testkit.InProcess(t, testkit.Settings{"MCP_TOOLSETS": "cars"})
	c.Want("added", "add_car", args{"brand": "Mr.", "model": "signup", "custom": true, "mileage": 5}, "Mr. signup")
	message := c.Want(models.Refused, "update_car", args{"car": "signup", "mileage": 1}, "Mr. signup").Message
	if strings.Contains(message, "update_expense") {
		t.Errorf("the advice names a tool that is off: %s", message)
	}
}

func TestAnImportLogsOneLine(t *testing.T) {
	t.Parallel()
	c := testkit.InProcess(t, testkit.Settings{"LOG_LEVEL": "INFO"})
	c.Want("imported", "import_expenses", args{
		"model": "TT", "apply": true, "text": "date,odometer,liters,cost\n2025-03-01,300,42,68\n2025-03-09,800,40,65\n",
	})
	testkit.Equal(t, strings.Count(c.Log.String(), "\n"), 1)
}
