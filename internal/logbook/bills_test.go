package logbook

import (
	"errors"
	"testing"

	"qauto-mcp/internal/models"
)

func TestWhatIsStoredOfABill(t *testing.T) {
	type bill = models.ForeignBill
	empty, used := models.Counts{models.ReminderKind: 1}, models.Counts{models.CostKind: 1}
	withRate := bill{Paid: 68, Currency: "eur", Rate: 45}
	for _, test := range []struct {
		sent, stored bill
		records      models.Counts
		currency     models.Currency
		want         error
	}{
		{bill{}, bill{}, used, "usd", nil},
		{withRate, withRate, empty, "usd", nil},
		{bill{Currency: "usd"}, bill{}, used, "usd", nil},
		{bill{Currency: "usd", Rate: 45}, bill{}, used, "usd", NeedlessRate{Own: "usd"}},
		{bill{Currency: "eur"}, bill{}, empty, "eur", nil},
		{bill{Currency: "eur"}, bill{Currency: "eur"}, used, "usd", NeedsRate{Own: "usd", Foreign: "eur"}},
	} {
		stored, currency, err := SettleBill(test.sent, "usd", test.records)
		if stored != test.stored || currency != test.currency || !errors.Is(err, test.want) {
			t.Errorf("%+v: got %+v, %s, %#v", test, stored, currency, err)
		}
	}
}
