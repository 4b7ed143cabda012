package garage

import (
	"context"
	"errors"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// SettleBill returns a bill as it will be stored, or refuses one that needs a rate. It also returns the account's
// settings as they will be then, because a bill may name the account's currency.
func SettleBill(
	ctx context.Context, api *qauto.Client, bill models.ForeignBill, settings models.Settings,
) (models.ForeignBill, models.Settings, error) {
	if !bill.LacksRate() {
		return bill, settings, nil
	}
	records, err := api.CountRecords(ctx)
	if err != nil {
		return bill, settings, err
	}
	bill, settings, err = logbook.SettleBill(bill, settings, records)
	if errors.As(err, new(logbook.WhoseCurrency)) { // the answer is to name the currency, which a member cannot
		if refusal := CheckOwner(ctx, api, logbook.ChooseUnits); refusal != nil {
			err = models.Explain(refusal, "If this bill is a foreign one, give rate.")
		}
	}
	return bill, settings, err
}
