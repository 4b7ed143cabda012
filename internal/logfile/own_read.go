package logfile

import (
	"cmp"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

// ownNames keep the columns of a foreign bill and of gallons from being read as the bill and the volume.
func ownNames(volume string) map[Field]string {
	return map[Field]string{
		VolumeField: volume, TotalField: "totalcost amount",
		PriceField: "", currencyField: "", rateField: "", volumeUnitField: "",
	}
}

// readOwn sets the fields of a record that have no common column.
func readOwn[R any](t *table, r sheet.Row, columns []ownColumn[R], record *R) {
	for _, column := range columns {
		if column.read != nil {
			column.read(record, t.named(r, column.names), t.sheet)
		}
	}
}

// wholeBill drops a foreign bill that lacks its currency or its rate.
func wholeBill(bill models.ForeignBill) models.ForeignBill {
	if bill.Currency == "" || bill.Rate == 0 {
		return models.ForeignBill{}
	}
	return bill
}

func readOwnFill(t *table, r sheet.Row, rec *record) {
	fill := models.Expense{ExpenseDetails: rec.ExpenseDetails}
	readOwn(t, r, fillColumns, &fill)
	rec.files = t.named(r, "files").Text
	rec.ExpenseDetails = fill.ExpenseDetails
	rec.ForeignBill = wholeBill(fill.ForeignBill)
	if rec.volume.Value == 0 && rec.Quantity > 0 {
		rec.volume, rec.volumeUnit = cell.ParseNumber(t.named(r, "quantity")), cell.UnitOf(rec.Unit)
	}
}

func readOwnCost(t *table, r sheet.Row, rec *record) {
	var cost models.Cost
	readOwn(t, r, costColumns, &cost)
	rec.files = t.named(r, "files").Text
	rec.title, rec.jobs, rec.Station, rec.Note = cost.Title, cost.Jobs, cost.Place, cost.Note
	rec.category, rec.ForeignBill = cmp.Or(cost.Category, rec.category), wholeBill(cost.ForeignBill)
}

func readOwnTrip(t *table, r sheet.Row, rec *record) {
	var trip models.Trip
	readOwn(t, r, tripColumns, &trip)
	rec.drive.purpose, rec.drive.route, rec.drive.business = trip.Purpose, trip.Route, models.FlagOf(&trip.Business)
}

func readOwnReminder(t *table, r sheet.Row, rec *record) {
	rec.reminder = &models.RunningReminder{}
	readOwn(t, r, reminderColumns, rec.reminder)
	// A reminder whose limits cannot be read must not pass for a to-do.
	for _, limit := range []string{"every", "everymonths", "dueat", "duedate"} {
		if rec.reminder.Schedule == (models.Schedule{}) && t.named(r, limit).Text != "" {
			rec.reminder.Title = ""
		}
	}
	for _, h := range t.headings {
		rec.distanceUnit = cmp.Or(rec.distanceUnit, h.Distance)
	}
}

func readOwnCar(t *table, r sheet.Row, rec *record) {
	rec.car = &ownCar{}
	readOwn(t, r, carColumns, rec.car)
	rec.files = t.named(r, "files").Text
}
