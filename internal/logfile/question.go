package logfile

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

func (r *reader) ask(format string, args ...any) {
	r.questions = append(r.questions, fmt.Sprintf(format, args...))
}

// askColumns asks a question that columns answers.
func (r *reader) askColumns(format string, args ...any) {
	r.ask(format, args...)
	r.mustAsk, r.showsColumns = true, true
}

func (r *reader) errQuestions() error {
	message := strings.Join(r.questions, " ")
	if r.showsColumns {
		message += " " + r.table.explainColumns()
	}
	return models.Errorf(models.Ambiguous, "%s", message)
}

// profile is what a column holds, without any of its text.
type profile struct {
	counts       [dateValue + 1]int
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
		if err != nil || r.line > t.lastLine {
			break
		}
		// Among dated rows, one without a date is a sum in some language.
		numbers, dates, _, _ := kindsOfCells(r)
		if r.line <= t.line || numbers+len(dates) < 2 || dated && dates == nil || t.isTotals(r) || isColumnNumbers(r) {
			continue
		}
		dated = dates != nil
		for i, c := range r.cells[:min(len(r.cells), len(all))] {
			all[i].add(c)
		}
	}
	return all
}

func (p *profile) add(c cell) {
	kind := kindOf(c)
	p.counts[kind]++
	if kind != numberValue {
		return
	}
	n := parseNumber(c)
	value := n.value
	if n.ambiguousMark != 0 && ratio(n.inThousands(), p.last) < ratio(value, p.last) {
		value = n.inThousands()
	} else if n.ambiguousMark != 0 {
		p.doubtful++
	}
	switch {
	case p.counts[numberValue] == 1:
		p.least, p.most = value, value
	case value > p.last:
		p.rises++
	case value < p.last:
		p.falls++
	}
	p.least, p.most, p.last = math.Min(p.least, value), math.Max(p.most, value), value
}

// kind is that of most cells which are not empty.
func (p *profile) kind() valueKind {
	most := slices.Max(p.counts[textValue:])
	for kind := dateValue; kind > noValue && most > 0; kind-- {
		if p.counts[kind] == most {
			return kind
		}
	}
	return noValue
}

func (p *profile) String() string {
	if p.kind() != numberValue {
		return [...]string{noValue: "empty", textValue: "text", dateValue: "dates"}[p.kind()]
	}
	span := fmt.Sprintf("numbers from %s to %s", models.FormatNumber(models.Round(p.least, 3)), models.FormatNumber(models.Round(p.most, 3)))
	if p.doubtful == p.counts[numberValue] {
		span += ", or a thousand times that"
	}
	// One step in ten may go the other way, because of a typing error.
	switch steps := p.counts[numberValue] - 1; {
	case steps > 0 && 10*p.rises >= 9*steps:
		return "rising " + span
	case steps > 0 && 10*p.falls >= 9*steps:
		return "rising " + span + ", read from the last row up"
	}
	return span
}

// explainColumns says how to answer, and lists the columns.
func (t *table) explainColumns() string {
	const mostListed = 60
	var text strings.Builder
	fmt.Fprintf(&text, "Set columns to roles and column numbers, such as date=1,odometer=2,volume=3,total=4; 0 says that there is no such column. "+
		"The roles are %s. trip is the distance since the last fill, and needs firstMileage; day, month and year stand for date. "+
		"A unitPrice in pence or cents needs priceInCents.", strings.Join(roleNames, ", "))
	if roles := t.roles(); roles != "" {
		fmt.Fprintf(&text, " A role that you leave out stays as it is now: %s.", roles)
	}
	if strings.ContainsFunc(strings.Join(t.names, ""), func(r rune) bool { return r > unicode.MaxASCII }) {
		text.WriteString(" If the headings look garbled, set encoding.")
	}
	text.WriteString(models.ColumnsTableHeader)
	for i, p := range t.profiles() {
		if name := t.nameOf(i); i < mostListed && (name != "" || p.kind() != noValue) {
			fmt.Fprintf(&text, "\n%d | %s | %s", i+1, name, &p)
		}
	}
	return text.String()
}

// nameOf is a column's heading, on one line.
func (h *header) nameOf(column int) string {
	if column >= len(h.names) {
		return ""
	}
	return words.Shorten(strings.Join(strings.FieldsFunc(h.names[column], isSpaceOrBar), " "), 60)
}

func isSpaceOrBar(r rune) bool { return r == '|' || unicode.IsSpace(r) || unicode.IsControl(r) }

func (h *header) describeColumn(column int) string {
	return strings.TrimSpace(fmt.Sprintf("%d %s", column+1, words.OnlyIf(h.nameOf(column) != "", `"`+h.nameOf(column)+`"`)))
}
