package ledger

import (
	"context"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// settleBill returns what is stored of a bill, and the account's settings. If the bill chooses the account's currency,
// it stores that too.
func (w write) settleBill(ctx context.Context, bill models.ForeignBill) (models.ForeignBill, models.Settings, error) {
	if bill.Currency == "" {
		return bill, w.settings(), nil
	}
	records, err := w.CountRecords(ctx)
	if err != nil {
		return bill, w.settings(), err
	}
	bill, settings, err := logbook.SettleBill(bill, w.settings(), records)
	if err != nil {
		return bill, settings, err
	}
	// A member who names the currency that is shown anyway leaves the choice to the owner.
	if w.access.IsMember() && settings.Currency == w.settings().Currency {
		return bill, w.settings(), nil
	}
	return bill, settings, w.Following().SaveSettings(ctx, settings)
}
