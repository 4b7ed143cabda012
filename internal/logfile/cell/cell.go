// Package cell reads the text of one cell as a date, a number, a unit or a word, in the ways that people write them.
//
// It sees no other cell. Where a text has two meanings, as 03/04/2025 and 1,234 do, it returns both,
// and the caller decides by the rest of the file.
package cell

// Cell is a value without the spaces around it.
type Cell struct {
	Text string
	// Exact marks a workbook's number, whose dot is a decimal mark in every locale.
	Exact bool
}

// Kind is what a cell holds.
type Kind uint8

// KindCount is the number of kinds.
const (
	KindEmpty Kind = iota
	KindText
	KindNumber
	KindDate
	KindCount
)

// Kind takes a count of days as a number, because a reading looks the same.
func (c Cell) Kind() Kind {
	switch n := ParseNumber(c); {
	case n.IsEmpty():
		return KindEmpty
	case !n.IsInvalid():
		return KindNumber
	case c.IsDate():
		return KindDate
	}
	return KindText
}

// IsDate reports whether the cell can be read as a date.
func (c Cell) IsDate() bool { return ParseDate(c, false).IsValid() }

// StartsWithDigit tells a value from a heading or a label.
func (c Cell) StartsWithDigit() bool { return c.Text != "" && isDigit(rune(c.Text[0])) }
