package wording

import (
	"fmt"
	"strconv"
	"strings"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// FileNotes words the notes or the warnings of an imported file.
func FileNotes(notes []logfile.Note) []string { return writeEach(notes, fileNote) }

var fileRemarks = map[logfile.Remark]string{
	logfile.OnlyStoredValues: "The workbook is so large that only its stored values were read: " +
		"no number formats, merged cells, or formulas without a saved result.",
	logfile.VehicleNotUsed:      "The file names no vehicle, so vehicle was not used.",
	logfile.FirstMileageNotUsed: "The file has no trip distances in place of readings, so firstMileage was not used.",
	logfile.CentsNotUsed: "Nothing was worked out from a unit price, so priceInCents was not used. " +
		"It does not change a total cost.",
	logfile.LPGNotKeptApart: "This QAuto cannot keep LPG apart from other fuel, so their litres count together. " +
		"To import one, set tank: 2 is LPG, and 1 the other.",
	logfile.DotsReadDayFirst: "Dates with dots were read day first. If the month comes first, set dateOrder to mdy.",
	logfile.GallonsTakenAsUS: "Gallons beside miles and dollars were taken as US gallons. " +
		"If they are not, set fileVolumeUnit to uk_gal.",
	logfile.VolumesTakenAsLiters: "The file names no unit of volume, so it was read as litres. " +
		"If it is in gallons, kWh or kg, set fileVolumeUnit.",
	logfile.FuelsAddedUp:       "Two fuels of one row that go into one tank were added up.",
	logfile.CostReadingDropped: "A cost whose reading cannot be read is stored without one.",
	logfile.TripsHidden:        "The file's trips come in too, but no tool shows them yet. " + turnOnTrips,
	logfile.NoBusinessTrips: "The file marks no trip as business, so none counts in a claim. " +
		"If a column says so, give it the role business, as business=4:WORD; undo an earlier import of them first.",
	logfile.ProgramColumnsNotKept: "The file's other columns, such as times, tags and its own economy figures, " +
		"are not kept.",
}

// rowFacts follow "In 2 rows, first on line 5,".
var rowFacts = map[logfile.RowFact]string{
	logfile.AmountInOtherTable: "there is an amount in another table, which is left out. " +
		"If it holds costs, name the column that says what they were for Description.",
	logfile.NothingToStore: "there is nothing that can be stored, as with templates, and the trips of this app. " +
		"They are left out.",
	logfile.TextWithoutFill: "there is text but no record, such as a title or the rest of a note. It is not kept.",
	logfile.UndatedTotals: "there is no date, and the amounts are the sums of the rows above, " +
		"so they were skipped as totals.",
	logfile.DatedTotals: "the amounts are the sums of the rows above, so they were skipped as totals. " +
		"If one is a record, take the word for totals out of it.",
	logfile.MayBeTotals: "the amounts look like totals, but were read as a record. If they are totals, delete the row.",
	logfile.CostByNote:  "there is no volume, and the note names a cost, so that is what it was taken for.",
	logfile.NoTrip:      "the trip distance is missing, so the fill has no reading and later readings are too low.",
	logfile.NoReading:   "there is no reading. The fuel still counts.",
	logfile.NoCost:      "there is no amount, so it is stored as 0.",
	logfile.DigitsLost:  "a number such as 5.03E+04 may have lost digits. Check it.",
	logfile.TotalAgainstPrice: "the unit price times the volume is far from the total cost. " +
		"The total was kept; check it.",
	logfile.UnusualPrice:        "the cost of a litre is far from the usual. Check the volume and the total cost.",
	logfile.UnusualVolume:       "the volume is several times the usual. Check it for a lost decimal mark.",
	logfile.CNGTakenAsKilograms: "CNG has no unit of its own, and was read as kg.",
	logfile.FuelAsCost:          "a cost is named as fuel. With no volume it is no fill, so it counts among the other costs.",
	logfile.OtherRecords:        "there is another kind of record than records names. They are left out.",
	logfile.ReminderDone:        "there is a reminder that is done already. It is left out.",
}

func fileNote(note logfile.Note) string {
	switch n := note.(type) {
	case logfile.Remark:
		return fileRemarks[n]
	case logfile.InRows:
		return inRows(n.Count, n.FirstLine, rowFacts[n.Fact])

	// The file, and the rows that were chosen.
	case logfile.CodePageDetected:
		return "The text was read as " + n.Name + ". " +
			"If its letters look wrong, set encoding, as to utf-8 or windows-1250."
	case logfile.FormulaFailed:
		return fmt.Sprintf("A formula that has no saved result and cannot be computed was read as empty. "+
			"The first is in %s: %s. To have the results saved, open the workbook in a spreadsheet program "+
			"and save it.", n.Cell, formulaFault(n))
	case logfile.SheetSkipped:
		return skippedSheet(n.Name)
	case logfile.TripsOff:
		return fmt.Sprintf("Left out: %s. %s", words.Count(n.Rows, "trip"), howToKeepTrips(n))
	case logfile.LostFill:
		return fmt.Sprintf("Line %d looks like a fill or a cost, but is not imported. "+
			"Check that the header is above it, and look for a stray quotation mark before it.", n.Line)
	case logfile.OtherVehicles:
		return fmt.Sprintf("Left out: %s of other vehicles or tables. Set vehicle to import another: %s.",
			words.Count(n.Rows, "row"), listVehicles(n.Names))
	case logfile.OtherTanks:
		return fmt.Sprintf("Only tank %d was read. Left out: a second or third fuel in %s. "+
			"Set tank to %s to import it instead.", n.Read, words.Count(n.Rows, "row"), listTanks(n.Tanks))
	case logfile.FuelsNotKept:
		return fmt.Sprintf("Left out: %s of electricity, gas or AdBlue, which this QAuto cannot keep.",
			words.Count(n.Rows, "row"))
	case logfile.OpeningReading:
		return fmt.Sprintf("Line %d has only a reading, so it is no fill.", n.Line)
	case logfile.CostWithVolume:
		return fmt.Sprintf("Line %d has a volume, but its type makes it a cost. "+
			"If such rows are fills, write fuel as their type.", n.Line)
	case logfile.ReminderLeftOut:
		return fmt.Sprintf("Left out: the reminder in row %d, which lacks a title, or has no limit that can be read.", n.Line)

	// Columns.
	case logfile.ColumnGuessed:
		return fmt.Sprintf("Column %d was read as the %s, going by its name or its values. "+
			"If that is wrong, set columns.", n.Column, fieldNames[n.Field])
	case logfile.LonePrice:
		return lonePrice(n)
	case logfile.RunningTotal:
		return runningTotal(n) + " Check columns."
	case logfile.NotTheProduct:
		return notTheProduct(n) + " Check columns."
	case logfile.ColumnsNotRead:
		return columnsNotRead(n)
	case logfile.DetailsNotKept:
		return "This QAuto keeps a fill's date, reading, litres and total cost. " +
			"It does not keep the file's " + lostDetails(n) + "."

	// Values.
	case logfile.ReadingsFromTrips:
		return fmt.Sprintf("The readings were worked out from the trip distances, starting at %d.", n.First)
	case logfile.WorkedOut:
		return fmt.Sprintf("In %s the %s was worked out from the unit price.",
			words.Count(n.Rows, "row"), fieldNames[n.Field])
	case logfile.MarkGuessed:
		return fmt.Sprintf("The file does not show one decimal mark, so costs were read by what fuel can cost: "+
			"%s on line %d as %s.", quoteCell(n.Text), n.Line, models.FormatNumber(n.Value))
	case logfile.UnknownFlag:
		return fmt.Sprintf("The flag %s on line %d is not known, so such fills are unmarked. Write yes or no.",
			quoteCell(n.Text), n.Line)
	case logfile.FlagRead:
		return fmt.Sprintf("In column %d, %s was read as %s. If that is wrong, set columns to %[3]s=%[1]d:WORD.",
			n.Column, quoteCell(n.Yes), n.Field.Role())
	case logfile.UnknownFuel:
		fact := "a fuel such as " + quoteCell(n.Text) + " is not known, and counts as the car's own. " +
			"If it is another, write one of " + strings.Join(models.Fuel("").Choices(), ", ") + "."
		return inRows(n.Count, n.FirstLine, fact)
	case logfile.TextsShortened:
		return fmt.Sprintf("Texts of more than %d characters were shortened.", n.Most)

	// Units and currencies. A currency that is not known is any text of a cell, so it is cut short.
	case logfile.DistanceAssumed:
		return "The file names no unit of distance, so it was read in the account's " + fileUnitNames[n.Unit] + ". " +
			"If that is wrong, set fileDistanceUnit."
	case logfile.UnitOfCar:
		return "The file names no unit, so the quantities were read in the car's " + fileUnitNames[n.Unit] + ". " +
			"If that is wrong, set fileVolumeUnit."
	case logfile.PriceInOtherUnit:
		return fmt.Sprintf("The price column is for %s, but the volumes were read as %s, as fileVolumeUnit says.",
			fileUnitNames[n.Price], fileUnitNames[n.Volume])
	case logfile.ReadingsConverted:
		return fmt.Sprintf("Readings were converted from %s to %s.", fileUnitNames[n.From], fileUnitNames[n.To])
	case logfile.VolumesConverted:
		return fmt.Sprintf("Volumes were converted from %s to litres.", fileUnitNames[n.From])
	case logfile.BillsConverted:
		return fmt.Sprintf("Bills in %.10s were converted to %.10s at the rates in the file.", n.From, n.To)
	case logfile.RatesInDoubt:
		return fmt.Sprintf("Check the rates for %.10s: they were read as %.10s for one %[1]s, "+
			"but the other way round fits the usual price better.", n.From, n.To)
	case logfile.PricesLikeCents:
		return "The unit prices look like pence or cents, but were read as " + n.Currency + ". " +
			"If they are pence or cents, set priceInCents."
	}
	return ""
}

func inRows(count, firstLine int, fact string) string {
	return fmt.Sprintf("In %s, first on line %d, %s", words.Count(count, "row"), firstLine, fact)
}

func formulaFault(n logfile.FormulaFailed) string {
	switch n.Fault {
	case sheet.Circular:
		return "it has a circular reference"
	case sheet.GivesError:
		return "it gives an error"
	case sheet.UnsupportedFunction:
		return fmt.Sprintf("%.30s() is not supported", n.Culprit)
	case sheet.JoinsTexts:
		return "joining texts is not supported"
	case sheet.BadRange:
		return fmt.Sprintf("%s is not a range of at most %d cells", quoteCell(n.Culprit), sheet.MaxRangeCells)
	case sheet.TooManyInputs:
		return "the workbook has too many formulas"
	case sheet.ReadsText:
		return n.Culprit + " is a text, not a number"
	}
	return ""
}

func lonePrice(n logfile.LonePrice) string {
	if n.ReadAs == logfile.TotalField {
		return fmt.Sprintf("The price column was read as the cost of the whole fill. "+
			"If it is for one unit, set columns to unitPrice=%d.", n.Column)
	}
	return fmt.Sprintf("The price column was read as the price of one litre, gallon or kWh. "+
		"If it is for the whole fill, set columns to total=%d.", n.Column)
}

func columnsNotRead(n logfile.ColumnsNotRead) string {
	roles := "full, partial, missed, fuel, station, note, category or title"
	if n.OfTrips {
		roles = "start, odometer, trip, purpose, route, from, to or business"
	}
	if n.OfCosts {
		roles = "odometer, category, title, station, note or vehicle"
	}
	return fmt.Sprintf("These other columns were not read: %s. To keep one, give columns its role: %s. "+
		"To add one to the amount, write the total as 4+5.", words.Shorten(words.List(n.Columns, columnName), 400), roles)
}

func columnName(column logfile.ColumnName) string {
	if column.Heading == "" {
		return strconv.Itoa(column.Number)
	}
	return fmt.Sprintf(`%d "%s"`, column.Number, column.Heading)
}

func lostDetails(n logfile.DetailsNotKept) string {
	var lost []string
	add := func(name string, isLost bool) {
		if isLost {
			lost = append(lost, name)
		}
	}
	add("flags", n.Flags)
	add("fuel types", n.Fuels)
	add("notes", n.Notes)
	add("stations", n.Stations)
	add("other columns", n.OtherColumns)
	return strings.Join(lost, ", ")
}
