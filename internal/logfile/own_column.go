package logfile

import (
	"slices"
	"strings"
	"time"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

// ownColumn is one column of our own format, for records of type R.
type ownColumn[R any] struct {
	heading string
	// unit gives what follows the heading in brackets, if that depends on the account.
	unit func(Account) string
	// write returns a value for a sheet.Table, or the id of a car.
	write func(*R) any
	// names find the column in a header. read is nil for a common column.
	names string
	read  func(*R, cell.Cell, sheet.Sheet)
}

// newColumn makes the column of a field. A value that parse cannot read is left empty.
func newColumn[R, T any](
	heading string, field func(*R) *T, format func(T) any, parse func(cell.Cell, sheet.Sheet) T,
) ownColumn[R] {
	return ownColumn[R]{
		heading: heading,
		write:   func(record *R) any { return format(*field(record)) },
		names:   cell.ParseHeading(heading).Name,
		read:    func(record *R, c cell.Cell, from sheet.Sheet) { *field(record) = parse(c, from) },
	}
}

func (c ownColumn[R]) common() ownColumn[R] {
	c.read = nil
	return c
}

func (c ownColumn[R]) orNamed(name string) ownColumn[R] {
	c.names += " " + name
	return c
}

func textColumn[R any, T ~string](heading string, field func(*R) *T) ownColumn[R] {
	parse := func(c cell.Cell, from sheet.Sheet) T { return T(from.Unguard(c.Text)) }
	return newColumn(heading, field, func(text T) any { return string(text) }, parse)
}

type choice interface {
	~string
	models.Enumerated
}

func choiceColumn[R any, T choice](heading string, field func(*R) *T) ownColumn[R] {
	parse := func(c cell.Cell, _ sheet.Sheet) T {
		if word := T(strings.ToLower(c.Text)); slices.Contains(word.Choices(), string(word)) {
			return word
		}
		return ""
	}
	return newColumn(heading, field, func(word T) any { return string(word) }, parse)
}

func currencyColumn[R any](heading string, field func(*R) *models.Currency) ownColumn[R] {
	parse := func(c cell.Cell, _ sheet.Sheet) models.Currency {
		code, _ := models.CurrencyName(c.Text).Parse() // it is empty if it is not known
		return code
	}
	return newColumn(heading, field, func(code models.Currency) any { return code.Label() }, parse)
}

func dateColumn[R any](heading string, field func(*R) *models.Date) ownColumn[R] {
	parse := func(c cell.Cell, from sheet.Sheet) models.Date { return cell.ParseDate(c, from.From1904).DayFirst }
	return newColumn(heading, field, func(date models.Date) any { return date }, parse)
}

// momentColumn writes a whole day as a date. Any other moment is text, so that a spreadsheet leaves it as it is.
func momentColumn[R any](heading string, field func(*R) *models.Timestamp) ownColumn[R] {
	parse := func(c cell.Cell, from sheet.Sheet) models.Timestamp {
		if moment, err := time.Parse(time.RFC3339, c.Text); err == nil {
			return models.TimestampOf(moment)
		}
		return cell.ParseDate(c, from.From1904).DayFirst.Timestamp()
	}
	format := func(moment models.Timestamp) any {
		if day := moment.Date(); day.Timestamp() == moment {
			return day
		}
		return string(moment)
	}
	return newColumn(heading, field, format, parse)
}

func yesColumn[R any](heading string, field func(*R) *bool) ownColumn[R] {
	parse := func(c cell.Cell, _ sheet.Sheet) bool { return cell.ParseFlag(c.Text) == models.Yes }
	format := func(isSet bool) any {
		if isSet {
			return "yes"
		}
		return nil
	}
	return newColumn(heading, field, format, parse)
}

type quantity interface {
	~int | ~float64
	models.Ranged
}

// inRange is 0 for a cell that has no number of this type.
func inRange[T quantity](c cell.Cell) (number T) {
	if value := cell.ParseNumber(c).Value; number.Range().Contains(value) {
		return T(value)
	}
	return 0
}

// numberColumn writes numbers of type N. It leaves the cell empty for 0, which means "not known".
func numberColumn[N int | float64, R any, T quantity](heading string, field func(*R) *T) ownColumn[R] {
	parse := func(c cell.Cell, _ sheet.Sheet) T { return inRange[T](c) }
	format := func(number T) any {
		if number == 0 {
			return nil
		}
		return N(number)
	}
	return newColumn(heading, field, format, parse)
}

func wholeColumn[R any, T quantity](heading string, field func(*R) *T) ownColumn[R] {
	return numberColumn[int](heading, field)
}

func decimalColumn[R any, T quantity](heading string, field func(*R) *T) ownColumn[R] {
	return numberColumn[float64](heading, field)
}

func distanceColumn[R any, T quantity](heading string, field func(*R) *T) ownColumn[R] {
	return wholeColumn(heading, field).inDistanceUnit()
}

func (c ownColumn[R]) inDistanceUnit() ownColumn[R] {
	c.unit = func(a Account) string { return a.DistanceUnits.Label() }
	return c
}

// The columns below are always common.

func moneyColumn[R any](heading string, amount func(*R) float64) ownColumn[R] {
	return ownColumn[R]{
		heading: heading,
		unit:    func(a Account) string { return a.Currency.Label() },
		write:   func(record *R) any { return amount(record) },
	}
}

func flagColumn[R any](heading string, flag func(*R) models.Flag) ownColumn[R] {
	texts := map[models.Flag]string{models.Yes: "yes", models.No: "no"}
	return ownColumn[R]{heading: heading, write: func(record *R) any { return texts[flag(record)] }}
}

func carColumn[R any](id func(*R) models.ID) ownColumn[R] {
	return ownColumn[R]{heading: "Car", write: func(record *R) any { return id(record) }}
}
