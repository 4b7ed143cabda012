package logfile

import (
	"slices"

	"qauto-mcp/internal/models"
)

// These tables are our own format. An entry serves both Write and Read, so a new field needs one line here.
// A column that is marked common is read as in any other sheet, because a spreadsheet may have saved it anew.

// Short names keep each entry on one line.
type (
	ownFill     = models.Expense
	ownCost     = models.Cost
	ownTrip     = models.Trip
	ownReminder = models.RunningReminder
)

// ownCar is a row of the Cars sheet. The settings that no heading shows stand there too.
type ownCar struct {
	models.Car
	settings models.Settings
}

// qautoColumns come first. An export from hosted QAuto has no others.
var qautoColumns = []ownColumn[ownFill]{
	dateColumn("Date", func(f *ownFill) *models.Date { return &f.ReportedAt }).common(),
	carColumn(func(f *ownFill) models.ID { return f.CarID }),
	distanceColumn("Odometer", func(f *ownFill) *models.Mileage { return &f.Mileage }).common(),
	decimalColumn("Volume (litres)", func(f *ownFill) *models.Liters { return &f.Liters }).common(),
	moneyColumn("Total cost", func(f *ownFill) float64 { return float64(f.TotalCost) }),
}

var fillColumns = slices.Concat(qautoColumns, []ownColumn[ownFill]{
	flagColumn("Full", func(f *ownFill) models.Flag { return f.Full }),
	yesColumn("Missed before", func(f *ownFill) *bool { return &f.MissedBefore }).common(),
	choiceColumn("Fuel", func(f *ownFill) *models.Fuel { return &f.Fuel }).common(),
	textColumn("Station", func(f *ownFill) *string { return &f.Station }).orNamed("place"),
	textColumn("Note", func(f *ownFill) *models.Note { return &f.Note }),
	decimalColumn("Quantity", func(f *ownFill) *models.Quantity { return &f.Quantity }),
	choiceColumn("Unit", func(f *ownFill) *models.Unit { return &f.Unit }),
	decimalColumn("Unit price", func(f *ownFill) *models.UnitPrice { return &f.UnitPrice }),
	decimalColumn("Paid", func(f *ownFill) *models.Amount { return &f.Paid }),
	currencyColumn("Currency", func(f *ownFill) *models.Currency { return &f.Currency }),
	decimalColumn("Rate", func(f *ownFill) *models.Rate { return &f.Rate }),
})

var costColumns = []ownColumn[ownCost]{
	dateColumn("Date", func(c *ownCost) *models.Date { return &c.Date }).common(),
	carColumn(func(c *ownCost) models.ID { return c.CarID }),
	distanceColumn("Odometer", func(c *ownCost) *models.Mileage { return &c.Mileage }).common(),
	choiceColumn("Category", func(c *ownCost) *models.Category { return &c.Category }),
	moneyColumn("Amount", func(c *ownCost) float64 { return float64(c.Amount) }),
	textColumn("Title", func(c *ownCost) *string { return &c.Title }),
	textColumn("Place", func(c *ownCost) *string { return &c.Place }).orNamed("station"),
	textColumn("Note", func(c *ownCost) *models.Note { return &c.Note }),
	decimalColumn("Paid", func(c *ownCost) *models.SignedAmount { return (*models.SignedAmount)(&c.Paid) }),
	currencyColumn("Currency", func(c *ownCost) *models.Currency { return &c.Currency }),
	decimalColumn("Rate", func(c *ownCost) *models.Rate { return &c.Rate }),
	textColumn("Jobs", func(c *ownCost) *models.Jobs { return &c.Jobs }),
}

var tripColumns = []ownColumn[ownTrip]{
	dateColumn("Date", func(t *ownTrip) *models.Date { return &t.Date }).common(),
	carColumn(func(t *ownTrip) models.ID { return t.CarID }),
	distanceColumn("Start odometer", func(t *ownTrip) *models.Mileage { return &t.StartMileage }).common(),
	distanceColumn("Odometer", func(t *ownTrip) *models.Mileage { return &t.Mileage }).common(),
	decimalColumn("Distance", func(t *ownTrip) *models.Distance { return &t.Distance }).inDistanceUnit().common(),
	textColumn("Purpose", func(t *ownTrip) *string { return &t.Purpose }),
	textColumn("Route", func(t *ownTrip) *string { return &t.Route }),
	yesColumn("Business", func(t *ownTrip) *bool { return &t.Business }),
}

var reminderColumns = []ownColumn[ownReminder]{
	carColumn(func(r *ownReminder) models.ID { return r.CarID }),
	textColumn("Title", func(r *ownReminder) *string { return &r.Title }),
	distanceColumn("Every", func(r *ownReminder) *models.Interval { return &r.EveryDistance }),
	wholeColumn("Every months", func(r *ownReminder) *models.Months { return &r.EveryMonths }),
	distanceColumn("Due at", func(r *ownReminder) *models.Mileage { return &r.DueMileage }),
	dateColumn("Due date", func(r *ownReminder) *models.Date { return &r.DueDate }),
	distanceColumn("Since", func(r *ownReminder) *models.Mileage { return &r.Since.Mileage }),
	dateColumn("Since date", func(r *ownReminder) *models.Date { return &r.Since.Date }),
	yesColumn("Done", func(r *ownReminder) *bool { return &r.Done }),
}

var carColumns = []ownColumn[ownCar]{
	carColumn(func(c *ownCar) models.ID { return c.ID }),
	textColumn("Brand", func(c *ownCar) *string { return &c.Brand }),
	textColumn("Model", func(c *ownCar) *string { return &c.Model }),
	textColumn("Nickname", func(c *ownCar) *string { return &c.Nickname }),
	textColumn("Plate", func(c *ownCar) *string { return &c.Plate }),
	wholeColumn("Year", func(c *ownCar) *models.Year { return &c.Year }),
	choiceColumn("Fuel", func(c *ownCar) *models.Fuel { return &c.Fuel }),
	yesColumn("Fills to full", func(c *ownCar) *bool { return &c.FillsToFull }),
	dateColumn("Sold on", func(c *ownCar) *models.Date { return &c.SoldOn }),
	distanceColumn("Odometer", func(c *ownCar) *models.Mileage { return &c.Mileage }),
	momentColumn("Odometer read", func(c *ownCar) *models.Timestamp { return &c.UpdatedMileageAt }),
	momentColumn("Start", func(c *ownCar) *models.Timestamp { return &c.CarCreatedAt }),
	distanceColumn("First reading", func(c *ownCar) *models.Mileage { return &c.InitialMileage }),
	choiceColumn("Volume unit", func(c *ownCar) *models.VolumeUnit { return &c.settings.VolumeUnit }),
	textColumn("Time zone", func(c *ownCar) *models.TimeZone { return &c.settings.TimeZone }),
	textColumn("VIN", func(c *ownCar) *string { return &c.VIN }),
	textColumn("Note", func(c *ownCar) *models.Note { return &c.Note }),
}
