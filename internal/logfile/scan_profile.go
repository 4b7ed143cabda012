package logfile

import (
	"slices"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
)

const (
	// profiledRows is how many rows of a table show what its columns hold.
	profiledRows = 1000
	// fewValues is the most that a column of flags or of tanks has.
	fewValues = 3
)

// profile sums up the cells of one column.
type profile struct {
	counts       [cell.KindCount]int
	least, most  float64
	last         float64
	rises, falls int
	// doubtful counts numbers such as 80.000 that were read as decimals.
	doubtful int
	// hasCurrency and hasUnit say what stands beside a number.
	hasCurrency, hasUnit bool
	// values are the first different texts: one more than fewValues at most.
	values []string
}

// profile is empty for a column that the table lacks.
func (t *table) profile(column int) *profile {
	if column < 0 || column >= len(t.profiles) {
		return &profile{}
	}
	return &t.profiles[column]
}

// addToProfiles takes each row under the header, also one that gives no record while the columns are not known.
func (t *table) addToProfiles(r sheet.Row) {
	if t.profiled == profiledRows || r.Line <= t.line {
		return
	}
	if !slices.ContainsFunc(r.Cells, func(c cell.Cell) bool { return cell.HasDigit(c.Text) }) {
		return // a row of words is no record, and telling their kinds costs much
	}
	kinds := kindsOfCells(r)
	isSum := t.isDated && kinds.dateColumns == nil // among dated rows, one without a date is a sum in some language
	if kinds.values() < 2 && (kinds.dateColumns == nil || kinds.words == 0) || isSum || t.isTotals(r) ||
		isColumnNumbers(r) {
		return
	}
	t.isDated, t.profiled = kinds.dateColumns != nil, t.profiled+1
	for i, c := range r.Cells {
		if i == len(t.profiles) {
			t.profiles = append(t.profiles, profile{})
		}
		t.profiles[i].add(c, kinds.each[i])
	}
}

func (p *profile) add(c cell.Cell, kind cell.Kind) {
	p.counts[kind]++
	text := cell.Clip(c.Text)
	if kind != cell.KindEmpty && len(p.values) <= fewValues && !slices.Contains(p.values, text) {
		p.values = append(p.values, text)
	}
	if kind != cell.KindNumber {
		return
	}
	n := cell.ParseNumber(c)
	p.hasCurrency, p.hasUnit = p.hasCurrency || n.Currency != "", p.hasUnit || n.Unit != cell.NoUnit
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

// countsRows is true for the 1, 2, 3 that number the rows of a list.
func (p *profile) countsRows() bool {
	rows := p.counts[cell.KindNumber]
	return rows > 1 && p.least == 1 && p.most == float64(rows) && max(p.rises, p.falls) == rows-1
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

// spare returns the columns of one kind of value that a header gives no role.
func (t *table) spare(h *header, kind cell.Kind) (columns []int) {
	for i := range t.profiles {
		if p := t.profile(i); p.kind() == kind && !h.uses(i) && !p.countsRows() {
			columns = append(columns, i)
		}
	}
	return columns
}

func (t *table) hasSpare(kind cell.Kind) bool { return t.spare(&t.header, kind) != nil }
