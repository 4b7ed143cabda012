package garage

import (
	"context"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// CheckBill refuses a foreign bill that needs a rate. It returns the account's settings as they will be once the bill
// is stored, because the first amount may bring its own currency.
func CheckBill(
	ctx context.Context, api *qauto.Client, bill models.ForeignBill, settings models.Settings,
) (models.Settings, []logbook.Note, error) {
	if !bill.LacksRate() {
		return settings, nil, nil
	}
	records, err := api.CountRecords(ctx)
	if err != nil {
		return settings, nil, err
	}
	_, settings.Currency, err = logbook.SettleBill(bill, settings.Currency, records)
	return settings, []logbook.Note{logbook.CurrencyAdopted{Currency: settings.Currency}}, err
}
