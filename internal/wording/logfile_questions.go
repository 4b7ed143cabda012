package wording

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// fileQuestions may end with a table, so nothing should be added after them.
func fileQuestions(open logfile.QuestionsError) string {
	var sentences []string
	for _, question := range open.Questions {
		sentences = append(sentences, fileQuestion(question))
	}
	if open.Columns != nil {
		sentences = append(sentences, explainColumns(*open.Columns))
	}
	return strings.Join(sentences, " ")
}

func fileQuestion(question logfile.Question) string {
	switch q := question.(type) {
	// Rows.
	case logfile.WhichVehicle:
		return "The file holds more than one vehicle or table: " + listVehicles(q.Names) + ". " +
			"Set vehicle to the one to import."
	case logfile.WhichTank:
		return "The file holds the fuels of more than one tank, which cannot be kept apart. " +
			"Set tank to " + listTanks(q.Tanks) + "."
	case logfile.WhichFirstMileage:
		return whichFirstMileage(q)

	// Columns.
	case logfile.WhichColumns:
		return whichColumns(q)
	case logfile.ConfirmDates:
		return fmt.Sprintf("No heading says which column holds the date. "+
			"Only column %d has dates: confirm that they are those of the fills.", q.Column)
	case logfile.TwoColumnsFit:
		return twoColumnsFit(q)
	case logfile.PriceOrTotal:
		return fmt.Sprintf("Column %d could be the price of one litre (unitPrice) "+
			"or of the whole fill (total).", q.Column)
	case logfile.MayBeTrips:
		return fmt.Sprintf("Column %d seems to hold trip distances, because its values do not keep rising "+
			"as the fuel is used. If so, set firstMileage to the reading at the first fill. "+
			"If it holds readings, give it the role odometer.", q.Column)
	case logfile.MayBeReadings:
		return fmt.Sprintf("Column %d has a name for trip distances, but values as large as readings. "+
			"If it holds readings, give it the role odometer.", q.Column)
	case logfile.RunningTotal:
		return runningTotal(q) + " Say which column is the " + q.Field.Role() + "."
	case logfile.NotTheProduct:
		return notTheProduct(q) + " Say which column is the total."

	// Dates.
	case logfile.MixedDateOrders:
		return "Some dates have the day first and some the month. " +
			"Set dateOrder to dmy or mdy; dates in the other order will be refused."
	case logfile.WhichDateOrder:
		if q.Text == "" {
			return "The dates could have the day or the month first. Set dateOrder to dmy or mdy."
		}
		return fmt.Sprintf("The date %s on line %d could be %s or %s. Set dateOrder to dmy (day first) "+
			"or mdy (month first).", quoteCell(q.Text), q.Line, q.DayFirst, q.MonthFirst)
	case logfile.YearMayBeFirst:
		return fmt.Sprintf("The dates, such as %s on line %d, seem to start with a year of two digits. "+
			"Write the years in full; or, if the year is last, set dateOrder to dmy or mdy.", quoteCell(q.Text), q.Line)

	// Units.
	case logfile.WhichGallon:
		const sentence = "The file says gallons, but not which. Set fileVolumeUnit to us_gal or uk_gal"
		if q.MayBeLiters {
			return sentence + ", or to l if the volumes are litres."
		}
		return sentence + "."
	case logfile.WhichVolumeUnit:
		return "The file names no unit of volume, and the account is in " + fileUnitNames[q.Account] + ". " +
			"Set fileVolumeUnit to l, us_gal or uk_gal."
	case logfile.WhichDistanceUnit:
		return fmt.Sprintf("The odometer column names no unit, and the file may be in %s while the account is in %s. "+
			"Set fileDistanceUnit to km or mi.", fileUnitNames[q.File], fileUnitNames[q.Account])
	case logfile.TwoUnits:
		argument, choices := unitArgument(q.Header)
		return fmt.Sprintf("The header says %s, but the vehicle's section says %s. Set %s to %s.",
			fileUnitNames[q.Header], fileUnitNames[q.Vehicle], argument, choices)
	}
	return ""
}

func whichFirstMileage(q logfile.WhichFirstMileage) string {
	sentence := "The log has trip distances and no readings. " +
		"Set firstMileage to the reading at its first fill, in " + fileUnitNames[q.Unit] + "."
	if q.Optional {
		sentence += " To import it without readings, set columns to odometer=0,trip=0."
	}
	return sentence
}

func whichColumns(q logfile.WhichColumns) string {
	var names []string
	for _, field := range q.Fields {
		names = append(names, fieldNames[field])
	}
	sentence := "It is not clear which column holds the " + strings.Join(names, ", or the ") + "."
	if q.MayBeCosts {
		sentence += " If the rows are other costs than fuel, give volume=0."
	}
	return sentence
}

func twoColumnsFit(q logfile.TwoColumnsFit) string {
	sentence := fmt.Sprintf("Columns %d and %d could both be the %s.", q.First, q.Second, fieldNames[q.Field])
	if q.Field == logfile.VolumeField {
		sentence += " Import one fuel at a time."
	}
	return sentence
}

// explainColumns says how to answer, and lists the columns.
func explainColumns(list logfile.ColumnList) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Set columns to roles and column numbers, such as date=1,odometer=2,volume=3,total=4; "+
		"0 says that there is no such column. The roles are %s. "+
		"trip is the distance since the last fill, and needs firstMileage; day, month and year stand for date. "+
		"A unitPrice in pence or cents needs priceInCents.", strings.Join(logfile.Roles(), ", "))
	if list.Roles != "" {
		fmt.Fprintf(&text, " A role that you leave out stays as it is now: %s.", list.Roles)
	}
	if list.MayBeGarbled {
		text.WriteString(" If the headings look garbled, set encoding.")
	}
	// The bars are aligned, so that a terminal can show the table as it is.
	table := tabwriter.NewWriter(&text, 0, 0, 1, ' ', 0)
	fmt.Fprint(table, "\nColumn\t| Heading\t| Values")
	for _, column := range list.Columns {
		fmt.Fprintf(table, "\n%d\t| %s\t| %s", column.Number, column.Heading, columnValues(column))
	}
	_ = table.Flush() // a strings.Builder cannot fail
	return text.String()
}

func columnValues(column logfile.Column) string {
	switch column.Kind {
	case cell.KindEmpty:
		return "empty"
	case cell.KindText:
		return "text"
	case cell.KindDate:
		return "dates"
	}
	least, most := models.Round(column.Least, 3), models.Round(column.Most, 3)
	span := "numbers from " + models.FormatNumber(least) + " to " + models.FormatNumber(most)
	if column.MayBeThousands {
		span += ", or a thousand times that"
	}
	switch {
	case column.Rises:
		return "rising " + span
	case column.Falls:
		return "rising " + span + ", read from the last row up"
	}
	return span
}
