package api

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

// wantsLogbook is false for a plain request, which gets QAuto's bodies and rules.
func (r *request) wantsLogbook() bool {
	return strings.Contains(r.Header.Get(models.ExtensionsHeader), models.LogbookExtension)
}

// plain returns the data of a reply without what the logbook added to it.
func plain(data any) any {
	switch data := data.(type) {
	case models.Car:
		data.CarDetails = models.CarDetails{}
		return data
	case models.Expense:
		data.ExpenseDetails = models.ExpenseDetails{}
		return data
	case models.Settings:
		data.VolumeUnit = ""
		return data
	case models.Account:
		data.VolumeUnit = ""
		return data
	case echoedExpense:
		data.ExpenseDetails = models.ExpenseDetails{}
		return data
	case []models.Car:
		return plainList(data)
	case []models.Expense:
		return plainList(data)
	case paged:
		data.items = plain(data.items)
		return data
	}
	return data
}

func plainList[T any](records []T) []T {
	for i, record := range records {
		records[i] = plain(record).(T)
	}
	return records
}

// decodeRecord reads a body as one of the logbook's records, and checks it.
func decodeRecord[T any](body fields, validate func(T) error) (record T, err error) {
	text, _ := json.Marshal(body) // its values are JSON already
	if json.Unmarshal(text, &record) != nil {
		return record, badRequest("A field has the wrong type, or a date is not written YYYY-MM-DD")
	}
	for _, name := range []string{"carId", "mileage", "dueMileage"} { // their types would drop a fraction
		_, isNumber := body.number(name)
		if _, isWhole := body.integer(name); isNumber && !isWhole {
			return record, badRequest("%q must be an integer", name)
		}
	}
	return record, invalid(validate(record))
}

func invalid(err error) error {
	if err == nil {
		return nil
	}
	return badRequest("Invalid record: %s", models.AsError(err).Message)
}

func lacksRate(bill models.ForeignBill) bool { return bill.Currency != "" && bill.Rate == 0 }

func rateNeeded() error { return badRequest("A bill in another currency needs a rate") }

// adoptCurrency makes a currency that has no rate the account's own, if no amount is stored yet.
func adoptCurrency(ctx context.Context, tx store.Tx, id models.ID, bill *models.ForeignBill) error {
	if !lacksRate(*bill) {
		return nil
	}
	user, userErr := tx.User(ctx, id)
	amounts, amountsErr := tx.CountAmounts(ctx, id)
	if err := cmp.Or(userErr, amountsErr); err != nil {
		return err
	}
	if amounts > 0 && user.Currency != bill.Currency {
		return rateNeeded()
	}
	user.Currency, *bill = bill.Currency, models.ForeignBill{}
	return tx.SaveUser(ctx, user)
}
