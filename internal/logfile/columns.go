package logfile

import (
	"slices"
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

func (t *table) listColumns() ColumnList {
	const mostListed = 60
	isNotASCII := func(r rune) bool { return r > unicode.MaxASCII }
	list := ColumnList{Roles: t.roles(), MayBeGarbled: strings.ContainsFunc(strings.Join(t.names, ""), isNotASCII)}
	for i, p := range t.profiles() {
		if name := t.nameOf(i); i < mostListed && (name.Heading != "" || p.kind() != cell.KindEmpty) {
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

// profile sums up the cells of one column.
type profile struct {
	counts       [cell.KindCount]int
	least, most  float64
	last         float64
	rises, falls int
	// doubtful counts numbers such as 80.000 that were read as decimals.
	doubtful int
}

// profiles reads the table's rows again, because a record keeps only the cells that are in use.
func (t *table) profiles() []profile {
	all, dated := make([]profile, t.width), false
	for r, err := range t.source {
		if err != nil || r.Line > t.lastLine {
			break
		}
		kinds := kindsOfCells(r)
		isSum := dated && kinds.dateColumns == nil // among dated rows, one without a date is a sum in some language
		if r.Line <= t.line || kinds.values() < 2 || isSum || t.isTotals(r) || isColumnNumbers(r) {
			continue
		}
		dated = kinds.dateColumns != nil
		for i, c := range r.Cells[:min(len(r.Cells), len(all))] {
			all[i].add(c)
		}
	}
	return all
}

func (p *profile) add(c cell.Cell) {
	kind := c.Kind()
	p.counts[kind]++
	if kind != cell.KindNumber {
		return
	}
	n := cell.ParseNumber(c)
	value := n.Value
	if n.IsAmbiguous() && ratio(n.InThousands(), p.last) < ratio(value, p.last) {
		value = n.InThousands()
	} else if n.IsAmbiguous() {
		p.doubtful++
	}
	switch {
	case p.counts[cell.KindNumber] == 1:
		p.least, p.most = value, value
	case value > p.last:
		p.rises++
	case value < p.last:
		p.falls++
	}
	p.least, p.most, p.last = min(p.least, value), max(p.most, value), value
}

// kind is that of most cells which are not empty.
func (p *profile) kind() cell.Kind {
	most := slices.Max(p.counts[cell.KindText:])
	for kind := cell.KindDate; kind > cell.KindEmpty && most > 0; kind-- {
		if p.counts[kind] == most {
			return kind
		}
	}
	return cell.KindEmpty
}

func (p *profile) column(name ColumnName) Column {
	column := Column{ColumnName: name, Kind: p.kind()}
	if column.Kind != cell.KindNumber {
		return column
	}
	numbers := p.counts[cell.KindNumber]
	column.Least, column.Most, column.MayBeThousands = p.least, p.most, p.doubtful == numbers
	// One step in ten may go the other way, because of a typing error.
	if steps := numbers - 1; steps > 0 {
		column.Rises, column.Falls = 10*p.rises >= 9*steps, 10*p.falls >= 9*steps
	}
	return column
}
