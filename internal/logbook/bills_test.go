package logbook

import (
	"errors"
	"testing"

	"qauto-mcp/internal/models"
)

func TestWhatIsStoredOfABill(t *testing.T) {
	type bill = models.ForeignBill
	empty, used := models.Counts{models.ReminderKind: 1}, models.Counts{models.CostKind: 1}
	usd, eur := models.Settings{Currency: "usd"}, models.Settings{Currency: "eur"}
	unnamed := models.Settings{Currency: "usd", CurrencyIsDefault: true}
	withRate := bill{Paid: 68, Currency: "eur", Rate: 45}
	for _, test := range []struct {
		sent, stored  bill
		records       models.Counts
		before, after models.Settings
		want          error
	}{
		{bill{}, bill{}, used, unnamed, unnamed, nil},
		{withRate, withRate, empty, unnamed, unnamed, nil},
		{bill{Currency: "usd"}, bill{}, used, unnamed, usd, nil},
		{bill{Currency: "usd", Rate: 45}, bill{}, used, usd, usd, NeedlessRate{Own: "usd"}},
		{bill{Currency: "eur"}, bill{}, empty, unnamed, eur, nil},
		{bill{Currency: "eur"}, bill{Currency: "eur"}, used, unnamed, unnamed, WhoseCurrency{Named: "eur"}},
		{bill{Currency: "eur"}, bill{Currency: "eur"}, empty, usd, usd, NeedsRate{Own: "usd", Foreign: "eur"}},
	} {
		stored, settings, err := SettleBill(test.sent, test.before, test.records)
		if stored != test.stored || settings != test.after || !errors.Is(err, test.want) {
			t.Errorf("%+v: got %+v, %+v, %#v", test, stored, settings, err)
		}
	}
}
