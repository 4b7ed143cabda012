package ledger

import (
	"context"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// settleBill returns what is stored of a bill. If the account takes the bill's currency, it stores that too.
func (w write) settleBill(ctx context.Context, old, bill models.ForeignBill) (models.ForeignBill, error) {
	if bill == old || bill.Currency == "" {
		return bill, nil
	}
	user, err := w.User(ctx)
	if err != nil {
		return bill, err
	}
	records, err := w.CountRecords(ctx)
	if err != nil {
		return bill, err
	}
	settled := user
	if bill, settled.Currency, err = logbook.SettleBill(bill, user.Currency, records); err != nil {
		return bill, err
	}
	return bill, w.SaveUser(ctx, user, settled)
}
