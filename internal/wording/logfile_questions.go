package wording

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// fileQuestions come first, then any other question, and last the table of columns.
func fileQuestions(open logfile.QuestionsError, other string) string {
	text := words.Sentences(
		slices.Concat(writeEach(open.Questions, fileQuestion), FileNotes(open.Causes), []string{other})...)
	if open.Columns != nil {
		text += " " + explainColumns(*open.Columns)
	}
	return text
}

func fileQuestion(question logfile.Question) string {
	switch q := question.(type) {
	// Rows.
	case logfile.WhichVehicle:
		return "The file holds more than one vehicle or table: " + listVehicles(q.Names) + ". " +
			"Set vehicle to the one to import."
	case logfile.WhichRecords:
		if q.MayBeTrips {
			return "Are the rows fills of fuel or electricity, other costs, or trips? Set records to fills, costs or trips."
		}
		return "Are the rows fills of fuel or electricity, or other costs? Set records to fills or costs."
	case logfile.WhichTank:
		return "The file holds the fuels of more than one tank, which cannot be kept apart. " +
			"Set tank to " + listTanks(q.Tanks) + "."
	case logfile.WhichFirstMileage:
		return whichFirstMileage(q)

	// Columns.
	case logfile.WhichColumns:
		return whichColumns(q)
	case logfile.ConfirmDates:
		return fmt.Sprintf("Is column %d the date of each row? No heading says so. If it is, give date=%[1]d.", q.Column)
	case logfile.WhichTitle:
		return "Which column says what each cost was for? Give it the role title, and others category, station or note."
	case logfile.MayBeTanks:
		if q.Numbered {
			return fmt.Sprintf("Does column %d number the car's tanks? If so, give it the role tank, "+
				"or set tank to import one of them. If not, give tank=0.", q.Column)
		}
		return fmt.Sprintf("Does column %d name the fuel of each fill? If so, give it the role fuel. "+
			"If not, give tank=0.", q.Column)
	case logfile.WhichYes:
		return fmt.Sprintf("Which word of column %d means yes: %s? Set columns to %s=%[1]d:WORD, "+
			"or to %[3]s=0 to leave it out.", q.Column, words.List(q.Words, quoteCell), q.Field.Role())
	case logfile.TwoColumnsFit:
		return twoColumnsFit(q)
	case logfile.PriceOrTotal:
		return fmt.Sprintf("Column %d could be the price of one litre, kWh or piece (unitPrice), "+
			"or the whole bill (total).", q.Column)
	case logfile.MayBeTrips:
		return fmt.Sprintf("Column %d seems to hold trip distances, because its values do not keep rising "+
			"as the fuel is used. If so, set firstMileage to the reading at the first fill. "+
			"If it holds readings, give it the role odometer.", q.Column)
	case logfile.MayBeReadings:
		return fmt.Sprintf("Column %d has a name for trip distances, but values as large as readings. "+
			"If it holds readings, give it the role odometer.", q.Column)
	case logfile.DistancesOrReadings:
		return fmt.Sprintf("Does column %d hold the distance of each trip, or readings of the odometer? "+
			"Give trip=%[1]d or odometer=%[1]d.", q.Column)
	case logfile.RunningTotal:
		return runningTotal(q) + " Say which column is the " + q.Field.Role() + "."
	case logfile.NotTheProduct:
		return notTheProduct(q) + " Say which column is the total."

	// A result that makes no sense.
	case logfile.AllRefused:
		return "Are the columns read rightly? " + allRefused(FileProblems([]logfile.Problem{q.First})[0])
	case logfile.NoAmounts:
		return "Which column holds the amounts? Every one would be 0. If the log really has none, give total=0."
	case logfile.MostlyRefunds:
		return fmt.Sprintf("Is a minus in column %d money that was spent? Most amounts have one. "+
			"If so, give total=-%[1]d; if they are refunds, total=+%[1]d.", q.Column)
	case logfile.LitersForOtherFuel:
		return fmt.Sprintf("The car runs on %s, but the file has litres or gallons. If those are really %s, set "+
			"fileVolumeUnit to %s. If the car takes liquid fuel too, set it to l, us_gal or uk_gal. Otherwise choose another car.",
			q.Fuel.Label(), q.Fuel.Unit().Label(), q.Fuel.Unit())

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
		if q.Account == cell.Liters {
			return "The file names no unit of volume, and it may be in litres or in gallons. " +
				"Set fileVolumeUnit to the file's unit, such as l or us_gal."
		}
		return "The file names no unit of volume, and the account is in " + fileUnitNames[q.Account] + ". " +
			"Set fileVolumeUnit to the file's unit, such as l or us_gal."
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
	return "It is not clear which column holds the " + strings.Join(names, ", or the ") + "."
}

func allRefused(first models.Problem) string {
	return fmt.Sprintf("Every row would be refused, so nothing was imported. Line %d: %s", first.Line, first.Reason)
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
	switch {
	case list.OfTrips:
		text.WriteString("Set columns, as date=1,start=2,odometer=3,trip=4; trip is the distance, and 0 is none. " +
			"Other roles: purpose, route, from, to, business.")
	case list.OfCosts:
		text.WriteString("Set columns, as date=1,odometer=2,title=3,total=4; total=4+5 adds two up.")
	default:
		text.WriteString("Set columns, as date=1,odometer=2,volume=3,total=4; 0 is none. " +
			"Other roles: unitPrice, trip, full, fuel, station, note, title.")
	}
	if list.Roles != "" {
		fmt.Fprintf(&text, " Already read: %s.", list.Roles)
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
