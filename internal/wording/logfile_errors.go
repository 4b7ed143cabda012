package wording

import (
	"errors"
	"fmt"
	"strings"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

// FileError words an error of logfile.Read or logfile.Write. It returns any other error, and nil, as it is.
func FileError(err error) error {
	if code, message := fileRefusal(err); message != "" {
		return &models.Error{Code: code, Message: message, Facts: []models.Fact{worded(err, message)}}
	}
	for known, why := range unreadableFiles {
		if errors.Is(err, known) {
			return &models.Error{Code: models.InvalidInput, Message: why.Text, Facts: []models.Fact{why}}
		}
	}
	return err
}

const (
	noFuelLog = "This is not a fuel log or a list of costs that can be read: it has no table of dates and numbers. " +
		"Give an app's export, or a CSV, TSV or XLSX sheet with columns such as Date, Odometer, Litres, Total cost."
	splitFile = ", the limit of one import. Split it."
	saveAlone = ", the limit of one import. Save the log alone"
)

var unreadableFiles = map[error]models.Fact{
	logfile.ErrNoLog: {Kind: "NoLog", Text: noFuelLog},
	logfile.ErrNotInZip: {
		Text: "The workbook names it, but it is not there. Put it back, or take it out of the Files column.",
	},
	logfile.ErrUnknownFormat: {Text: "format must be " + strings.Join(models.TableFormat("").Choices(), " or ") + "."},

	sheet.ErrEmpty:       {Kind: "EmptyFile", Text: "The file is empty. Give a log with a header and rows."},
	sheet.ErrLineTooLong: {Kind: "NoLog", Text: noFuelLog},
	sheet.ErrOldExcel:    otherFormat("This is an old Excel file (.xls). Save it as XLSX or CSV."),
	sheet.ErrPassword: {
		Kind: "LockedFile", Text: "The file has a password. Open it, and save the log as XLSX or CSV without one.",
	},
	sheet.ErrOtherSpreadsheet: otherFormat("This is an .ods, .xlsb or .numbers spreadsheet. Save it as XLSX or CSV."),
	sheet.ErrACarBackup: otherFormat("This is an aCar backup (.abp). " +
		"In aCar, export the records as CSV, and import that file."),
	sheet.ErrDamaged: told("DamagedFile", nil, "The zip or XLSX file is damaged, or unpacks to more than "+
		"it declares (the limit is %d MiB). Save it again, as XLSX or CSV.", models.MaxUnpackedImportBytes>>20),

	sheet.ErrTooLarge:    pastLimit("The file is larger than %d MiB"+splitFile, models.MaxImportBytes>>20),
	sheet.ErrTooManyRows: pastLimit("The file has more than %d rows"+splitFile, models.MaxImportRows),
	sheet.ErrUnpacksTooLarge: pastLimit("The file unpacks to more than %d MiB"+saveAlone+" as CSV.",
		models.MaxUnpackedImportBytes>>20),
	sheet.ErrTooManySheets: pastLimit("The file holds more than %d sheets or files"+saveAlone+".", sheet.MaxSheets),
	sheet.ErrTooManyElements: pastLimit("The workbook has more than %d texts and styles"+saveAlone+" as CSV.",
		sheet.MaxElements),
	sheet.ErrTooManyCells: pastLimit("The workbook has more than %d cells, counting empty ones"+saveAlone+" as CSV.",
		sheet.MaxCells),
}

func otherFormat(text string) models.Fact { return models.Fact{Kind: "OtherFormat", Text: text} }

func pastLimit(format string, limit int) models.Fact {
	return told("PastImportLimit", nil, format, limit)
}

// fileRefusal words the errors that have facts. The message is empty for any other.
func fileRefusal(err error) (code models.Code, message string) {
	switch e := err.(type) { //nolint:errorlint // logfile returns these unwrapped
	case logfile.QuestionsError:
		return models.Ambiguous, fileQuestions(e, "")
	case logfile.NoVehicleError:
		return models.NotFound, fmt.Sprintf("The file has no rows of %.60q. Set vehicle to one of: %s.",
			e.Wanted, listVehicles(e.Names))
	case logfile.NoTankError:
		return models.NotFound, fmt.Sprintf("The file has no fills of tank %d. Set tank to %s, or leave it out.",
			e.Wanted, listTanks(e.Tanks))
	case logfile.TripsOff:
		return models.Refused, "Nothing was imported: this is a log of trips. " + howToKeepTrips(e)
	case logfile.NoColumnError:
		message = noColumn(e.Field)
	case logfile.BadRoleError:
		message = quoteCell(e.Pair) + " in columns is not a role and a column's number. " +
			"Write it like date=1,odometer=3. The roles are " + strings.Join(logfile.Roles(), ", ") + "."
	case logfile.RepeatedRoleError:
		message = quoteCell(e.Pair) + " in columns repeats a role or a column. Give each one once."
	case logfile.PastLastColumnError:
		message = fmt.Sprintf("columns names column %d, but the table has only %d. ", e.Column, e.Width) +
			explainColumns(e.Columns)
	case logfile.DateOrderError:
		message = fmt.Sprintf("dateOrder is %s, but the file's dates are %s. ", e.Given, e.File) +
			"Leave dateOrder out, or correct the dates."
	case logfile.UnitError:
		argument, _ := unitArgument(cell.UnitOf(e.Given))
		message = fmt.Sprintf("%s is %s, but the file says that it is in %s. "+
			"Leave %[1]s out, or correct the unit in the file.", argument, e.Given, fileUnitNames[e.File])
	case logfile.BadFileError:
		message = fmt.Sprintf("The zip's %.100q cannot be attached. %s", e.Path, Error(FileError(e.Cause)))
	case sheet.UnknownEncodingError:
		message = "encoding " + quoteCell(e.Name) + " is not known. " +
			"Give a name such as windows-1250, koi8-u or shift_jis."
	case sheet.WrongTypeError:
		message = wrongType(e)
	case sheet.BadSheetNameError:
		message = skippedSheet(e.Name)
	}
	return models.InvalidInput, message
}

const (
	copyTable  = "Copy its table into a spreadsheet, and import that as XLSX or CSV."
	typeInRows = "Write its records as rows of text under a header, and import those."
	exportCSV  = "Export the records as CSV or XLSX from the program that made it."
	unpackIt   = "Unpack it, and import the CSV or XLSX file."
)

var fileTypes = map[sheet.FileType]struct{ name, advice string }{
	sheet.Binary:        {"binary data", exportCSV + " If it is text, set encoding."},
	sheet.PDF:           {"a PDF document", typeInRows},
	sheet.JSON:          {"JSON", exportCSV},
	sheet.HTML:          {"an HTML page", copyTable},
	sheet.XML:           {"XML", exportCSV},
	sheet.Picture:       {"a picture", typeInRows},
	sheet.Document:      {"a Word or text document", copyTable},
	sheet.Database:      {"an SQLite database", exportCSV},
	sheet.Archive:       {"an archive", unpackIt},
	sheet.ZipWithoutLog: {"a zip with no CSV file in it", unpackIt},
}

func wrongType(e sheet.WrongTypeError) string {
	known := fileTypes[e.Type]
	if e.Extension != "" {
		known.name += " (" + e.Extension + ")"
	}
	return "This is " + known.name + ", which cannot be imported. " + known.advice
}

func noColumn(field logfile.Field) string {
	start := "The table has no column for the " + fieldNames[field] + ", which every fill needs"
	switch field {
	case logfile.DateField:
		return "The table has no column for the date. Add one, with dates such as 2025-03-01."
	case logfile.OdometerField, logfile.TotalField:
		return start + " on this QAuto. Add one."
	default:
		return start + ". Add one."
	}
}
