package page

import (
	"bytes"
	_ "embed"
	"html/template"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"qauto-mcp/internal/models"
)

// History is what a buyer is told of one car. It has fields of its own and holds no record whole,
// so a field that a record gains later cannot reach a stranger.
type History struct {
	Car     string
	Year    models.Year
	Plate   string
	VIN     string
	Fuel    models.Fuel
	Mileage models.Mileage
	Unit    models.DistanceUnits
	// Today is the date of the page.
	Today models.Date
	// Dates are those that were asked for. The page names them, so that a part does not pass for the whole.
	Dates models.DateRange
	// Readings and Work are oldest first.
	Readings Readings
	Work     []Work
}

// Work is one service, repair or change of tyres.
type Work struct {
	models.Moment
	Title string
	Jobs  string
	Place string
}

//go:embed history.html
var historySource string

var historyTemplate = template.Must(template.New("history").
	Funcs(template.FuncMap{"day": dayName, "number": withCommas, "chart": newChart}).
	Parse(historySource))

// HTML returns the history as a document that has no script and fetches nothing.
func (h History) HTML() ([]byte, error) {
	var document bytes.Buffer
	err := historyTemplate.Execute(&document, h)
	return document.Bytes(), err
}

// dayName spells the month, since 03/04 is read in two ways.
func dayName(day models.Date) string { return day.Time().Format("2 Jan 2006") }

func withCommas(reading models.Mileage) string {
	return message.NewPrinter(language.English).Sprintf("%d", int(reading))
}
