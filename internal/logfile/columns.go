package logfile

import (
	"strings"
	"unicode"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// ColumnList helps the user to give columns their roles. It holds no text but the headings,
// so that a file which is no fuel log gives nothing away.
type ColumnList struct {
	// Roles are those that were recognised.
	Roles models.ColumnRoles
	// OfCosts says that the table is known to hold costs, so the roles of a fill are of no use.
	OfCosts bool
	// OfTrips says the same of trips.
	OfTrips bool
	// MayBeGarbled says that a heading is not ASCII, so it depends on the encoding.
	MayBeGarbled bool
	Columns      []Column
}

// ColumnName is a column's number, from 1, and its heading on one line.
type ColumnName struct {
	Number  int
	Heading string
}

// Column is what most cells of a column hold. The fields after Kind are for numbers.
type Column struct {
	ColumnName
	Kind        cell.Kind
	Least, Most float64
	// MayBeThousands says that every number is written like 80.000.
	MayBeThousands bool
	Rises, Falls   bool
}

const mostListed = 60

func (t *table) columnNames() []ColumnName {
	names := make([]ColumnName, min(t.width, mostListed))
	for i := range names {
		names[i] = t.nameOf(i)
	}
	return names
}

func (t *table) listColumns() ColumnList {
	isNotASCII := func(r rune) bool { return r > unicode.MaxASCII }
	list := ColumnList{
		Roles: t.roles(), OfCosts: t.layout.holds == costRow, OfTrips: t.layout.holds == tripRow,
		MayBeGarbled: strings.ContainsFunc(strings.Join(t.names, ""), isNotASCII),
	}
	for i := range t.width {
		if name, p := t.nameOf(i), t.profile(i); i < mostListed && (name.Heading != "" || p.kind() != cell.KindEmpty) {
			list.Columns = append(list.Columns, p.column(name))
		}
	}
	return list
}

func (h *header) nameOf(column int) ColumnName {
	name := ColumnName{Number: column + 1}
	if column < len(h.names) {
		name.Heading = words.Shorten(strings.Join(strings.FieldsFunc(h.names[column], isSpaceOrBar), " "), 60)
	}
	return name
}

func isSpaceOrBar(r rune) bool { return r == '|' || unicode.IsSpace(r) || unicode.IsControl(r) }
