package logbook

import "qauto-mcp/internal/models"

// OtherCurrency is a file whose amounts are not in the account's currency.
type OtherCurrency struct {
	violation
	// File is a code, or a sign such as "kr".
	File string
	Own  models.Currency
}

// SettleCurrency makes a file's amounts the account's, and returns the account's settings after the import.
// named is the currency that the file names, if it does. records counts the account's.
func (in *Import) SettleCurrency(
	named string, rate models.Rate, settings models.Settings, records models.Counts,
) (models.Settings, error) {
	code, err := models.CurrencyName(named).Parse()
	isSign := err != nil
	switch {
	case rate != 0 && code != settings.Currency:
		in.Rate = rate
		in.editBills(func(bill Bill) Bill { return bill.converted(code, rate, settings.Currency) })
		return settings, nil
	case named == "", isSign && settings.CurrencyIsDefault: // the user can still name the currency
		return settings, nil
	case isSign:
		return settings, OtherCurrency{File: named, Own: settings.Currency}
	}
	_, after, err := SettleBill(models.ForeignBill{Currency: code, Rate: rate}, settings, records)
	if err != nil && rate == 0 {
		return settings, OtherCurrency{File: named, Own: settings.Currency}
	}
	if after != settings {
		in.Currency = code
	}
	in.editBills(func(bill Bill) Bill {
		if bill.Currency == after.Currency { // it was foreign before its account was relabelled
			return Bill{Total: bill.Total}
		}
		return bill
	})
	return after, err
}

func (in *Import) editBills(edit func(Bill) Bill) {
	for i, row := range in.Fills {
		bill := edit(Bill{models.Amount(row.TotalCost), row.ForeignBill})
		if bill.Total != models.Amount(row.TotalCost) || bill.ForeignBill != row.ForeignBill {
			row.TotalCost, row.ForeignBill = models.Money(bill.Total), bill.ForeignBill
			in.Fills[i].Expense = row.WithUnitPrice()
		}
	}
	for i, row := range in.Costs {
		bill := edit(Bill{row.Amount, row.ForeignBill})
		in.Costs[i].Amount, in.Costs[i].ForeignBill = bill.Total, bill.ForeignBill
	}
}

// converted takes a bill from the file's currency, which is empty if it is not known, to the account's own.
func (b Bill) converted(from models.Currency, rate models.Rate, own models.Currency) Bill {
	switch {
	case b.Currency == own:
		return Bill{Total: b.Paid}
	case b.Currency != "":
		b.Rate = models.Round(b.Rate*rate, 7)
	case from != "":
		b.ForeignBill = models.ForeignBill{Paid: b.Total, Currency: from, Rate: rate}
	}
	b.Total = models.Round(b.Total*models.Amount(rate), 2)
	return b
}
