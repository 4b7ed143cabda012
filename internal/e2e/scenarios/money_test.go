package scenarios

import (
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func TestAChosenCurrencyIsNeverReplacedByABill(t *testing.T) {
	for _, chosen := range []string{"uah", "usd"} {
		t.Run(chosen, func(t *testing.T) {
			on(t, withLogbook, func(_ *testing.T, c *testkit.Client) {
				addCar(c, "BMW", "X5", 1000)
				c.Want("ok", "update_account", args{"currency": chosen})
				c.Want(models.InvalidInput, "add_expense", args{"liters": 40, "totalCost": 68, "currency": "EUR"}, "rate")
				c.Want(models.InvalidInput, "add_cost", args{"category": "toll", "amount": 5, "currency": "EUR"}, "rate")
				logCost(c, "wash", 5)
				c.Want(models.Refused, "update_account", args{"currency": "eur"}, "force")
				c.Want("ok", "get_account", nil).Has(`{"currency":"` + chosen + `"}`)
			})
		})
	}
}

func TestWhileNoCurrencyIsChosen(t *testing.T) {
	on(t, withLogbook, func(_ *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 1000)
		c.Want("ok", "update_account", args{"distanceUnits": "ml"}).Has(`{"currencyIsDefault":true}`)
		logCost(c, "wash", 5)
		bill := args{"liters": 40, "totalCost": 2350, "currency": "UAH"}
		c.Want(models.Ambiguous, "add_expense", bill, "UAH", "rate", "update_account")
		c.Want(models.Ambiguous, "import_expenses", args{"text": sheetIn("UAH")}, "UAH")
		c.Want(models.Refused, "update_account", args{"distanceUnits": "km"}, "force")
		c.Want("ok", "update_account", args{"currency": "uah"})
		c.Want("added", "add_expense", bill)
	})
}

func TestAFirstBillInDollarsChoosesThem(t *testing.T) {
	on(t, withLogbook, func(_ *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 1000)
		bill := args{"category": "wash", "amount": 5, "currency": "USD"}
		c.Want("added", "add_cost", bill)
		c.Want("already_exists", "add_cost", bill)
		c.Want(models.Refused, "update_account", args{"currency": "eur"}, "force")
	})
}

func sheetIn(currency string) string {
	return "Date,Odometer,Litres,Total (" + currency + ")\n2025-03-01,50000,40,60\n2025-03-10,50600,40,62\n"
}

func TestAnImportIntoANewGarageTakesTheFilesCurrency(t *testing.T) {
	on(t, withLogbook, func(_ *testing.T, c *testkit.Client) {
		file := args{"text": sheetIn("EUR"), "brand": "BMW", "model": "X5"}
		c.Want("preview", "import_expenses", file, "EUR")
		c.Want("ok", "get_account", nil).Has(`{"currency":"usd"}`)
		file["apply"] = true
		imported := c.Want("imported", "import_expenses", file, "EUR")
		c.Want("ok", "get_fuel_report", nil).Has(`{"currency":"eur"}`)
		c.Undo("undone", imported)
		c.Want("ok", "get_account", nil).Has(`{"currency":"usd","currencyIsDefault":true}`)
	})
}

func TestAFileInAnotherCurrencyNeedsARate(t *testing.T) {
	on(t, withLogbook, func(t *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 49_000)
		c.Want("ok", "update_account", args{"currency": "uah"})
		c.Want(models.InvalidInput, "import_expenses", args{"text": sheetIn("UAH"), "rate": 45}, "rate")
		file := args{"text": strings.Replace(mixedSheet, "Total", "Total (EUR)", 1), "apply": true}
		c.Want(models.Ambiguous, "import_expenses", file, "EUR", "UAH", "rate", "update_account")
		file["rate"] = 45
		c.Want("imported", "import_expenses", file, "45").
			Has(`{"totalCost":7515,"costs":{"added":3,"alreadyPresent":0,"amount":18900}}`)
		testkit.Equal(t, c.Fills("")[0].ForeignBill, models.ForeignBill{Paid: 62, Currency: "eur", Rate: 45})
		file["rate"] = 46
		testkit.Equal(t, c.Want("imported", "import_expenses", file).ChangeID, "")
	})
}

func TestASignFitsEachCurrencyThatHasIt(t *testing.T) {
	inCells := strings.NewReplacer(",60", ",$60", ",62", ",$62", " ()", "").Replace(sheetIn(""))
	for _, test := range []struct {
		account, file string
		want          any
	}{
		{"cad", sheetIn("$"), "imported"}, {"aud", inCells, "imported"}, {"usd", inCells, "imported"},
		{"nok", sheetIn("kr"), "imported"}, {"", sheetIn("kr"), "imported"}, {"", inCells, "imported"},
		{"cad", sheetIn("USD"), models.Ambiguous}, {"uah", inCells, models.Ambiguous}, {"eur", sheetIn("kr"), models.Ambiguous},
	} {
		c := local.connect(t)
		addCar(c, "BMW", "X5", 49_000)
		if test.account != "" {
			c.Want("ok", "update_account", args{"currency": test.account})
		}
		before := c.Want("ok", "get_account", nil).Text
		c.Want(test.want, "import_expenses", args{"text": test.file, "apply": true})
		testkit.Equal(t, c.Want("ok", "get_account", nil).Text, before)
	}
}
