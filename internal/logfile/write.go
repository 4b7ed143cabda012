package logfile

import (
	"encoding/csv"
	"fmt"
	"io"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// Garage is the records to export, in the order in which they are written.
type Garage struct {
	Cars []models.Car
	// Names has what the file calls each car. Read tells cars apart by name, ignoring case.
	Names     map[models.ID]string
	Fills     []models.Expense
	Costs     []models.Cost
	Reminders []models.RunningReminder
}

// page is one table of an export. A value is nil, a string, a models.Date, an int or a float64.
type page struct {
	name   string
	header []string
	rows   int
	row    func(i int) []any
}

// Write writes a file that Read gives back unchanged. A CSV file holds one kind of records, and a workbook all.
func Write(w io.Writer, format models.FileFormat, records models.Records, account Account, garage Garage) error {
	switch {
	case format == models.CSV && records == models.CostRecords:
		return writeCSV(w, garage.costsPage(account))
	case format == models.CSV:
		return writeCSV(w, garage.fillsPage(account))
	case format == models.XLSX && account.Logbook:
		return writeXLSX(w, garage.fillsPage(account), garage.costsPage(account), garage.remindersPage(account), garage.carsPage(account))
	case format == models.XLSX:
		return writeXLSX(w, garage.fillsPage(account))
	}
	return models.Errorf(models.InvalidInput, "format must be %s.", strings.Join(format.Choices(), " or "))
}

func (a Account) distanceHeading(name string) string {
	return name + " (" + a.DistanceUnits.Label() + ")"
}

func (a Account) moneyHeading(name string) string { return name + " (" + a.Currency.Label() + ")" }

var flagWords = map[models.Flag]string{models.Yes: "yes", models.No: "no"}

func (g Garage) fillsPage(account Account) page {
	header := []string{"Date", "Car", account.distanceHeading("Odometer"), "Volume (litres)", account.moneyHeading("Total cost")}
	if account.Logbook {
		header = append(header, "Full", "Missed before", "Fuel", "Station", "Note", "Quantity", "Unit", "Unit price", "Paid", "Currency", "Rate")
	}
	return page{name: "Fills", header: header, rows: len(g.Fills), row: func(i int) []any {
		f := g.Fills[i]
		return append([]any{
			f.ReportedAt, g.Names[f.CarID], whole(f.Mileage), decimal(f.Liters), float64(f.TotalCost),
			flagWords[f.Full], words.OnlyIf(f.MissedBefore, "yes"), string(f.Fuel), f.Station, string(f.Note),
			decimal(f.Quantity), string(f.Unit), decimal(f.UnitPrice),
		}, foreignValues(f.ForeignBill)...)[:len(header)]
	}}
}

func (g Garage) costsPage(account Account) page {
	header := []string{"Date", "Car", account.distanceHeading("Odometer"), "Category", account.moneyHeading("Amount"), "Title", "Place", "Note", "Paid", "Currency", "Rate"}
	return page{name: "Costs", header: header, rows: len(g.Costs), row: func(i int) []any {
		c := g.Costs[i]
		return append([]any{c.Date, g.Names[c.CarID], whole(c.Mileage), string(c.Category), float64(c.Amount), c.Title, c.Place, string(c.Note)},
			foreignValues(c.ForeignBill)...)
	}}
}

func (g Garage) remindersPage(account Account) page {
	header := []string{
		"Car", "Title", account.distanceHeading("Every"), "Every months", account.distanceHeading("Due at"), "Due date",
		account.distanceHeading("Since"), "Since date", "Done",
	}
	return page{name: "Reminders", header: header, rows: len(g.Reminders), row: func(i int) []any {
		r := g.Reminders[i]
		return []any{
			g.Names[r.CarID], r.Title, whole(r.EveryDistance), whole(r.EveryMonths), whole(r.DueMileage), r.DueDate,
			whole(r.Since.Mileage), r.Since.Date, words.OnlyIf(r.Done, "yes"),
		}
	}}
}

func (g Garage) carsPage(account Account) page {
	header := []string{"Car", "Brand", "Model", "Nickname", "Plate", "Year", "Fuel", "Fills to full", "Sold on", account.distanceHeading("Odometer")}
	return page{name: "Cars", header: header, rows: len(g.Cars), row: func(i int) []any {
		c := g.Cars[i]
		return []any{g.Names[c.ID], c.Brand, c.Model, c.Nickname, c.Plate, whole(c.Year), string(c.Fuel), words.OnlyIf(c.FillsToFull, "yes"), c.SoldOn, whole(c.Mileage)}
	}}
}

func foreignValues(bill models.ForeignBill) []any {
	return []any{decimal(bill.Paid), bill.Currency.Label(), decimal(bill.Rate)}
}

// whole and decimal leave the cell empty for 0, which means "not known".
func whole[T ~int](value T) any {
	if value == 0 {
		return nil
	}
	return int(value)
}

func decimal[T ~float64](value T) any {
	if value == 0 {
		return nil
	}
	return float64(value)
}

// formulaStart also looks after semicolons, tabs and line ends, where a spreadsheet in another locale would start a cell.
// A text that has an apostrophe there gets one more, so that Read can take exactly one away.
var formulaStart = lazyRegexp(`(^|[;\t\r\n])([\s"']*[=+\-@])`)

func writeCSV(w io.Writer, p page) error {
	// Without the byte order mark, Excel reads the file in the system's code page.
	if _, err := io.WriteString(w, byteOrderMark); err != nil {
		return err
	}
	file := csv.NewWriter(w)
	file.UseCRLF = true
	_ = file.Write(p.header) // Error reports a failure of any write
	texts := make([]string, len(p.header))
	for i := range p.rows {
		for column, value := range p.row(i) {
			texts[column] = csvText(value)
		}
		_ = file.Write(texts)
	}
	file.Flush()
	return file.Error()
}

func csvText(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return formulaStart().ReplaceAllString(value, "$1'$2")
	case float64:
		return models.FormatNumber(value)
	}
	return fmt.Sprint(value)
}
