package logfile

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

// chosenColumns is what the caller's columns argument says.
type chosenColumns struct {
	// of has the column of a field, from 0, or absent.
	of map[Field]int
	// yes has the word that means yes in a column of flags.
	yes map[Field]string
	// sum is set for a total such as 4+5 or -4. Its columns count from 1, and one below 0 is subtracted.
	sum []int
}

var (
	sumOfColumns = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}([+-][1-9]\d{0,2})*$`)
	termOfSum    = regexp.MustCompile(`[+-]?\d+`)
)

// parseColumns reads "date=1,odometer=0,total=4+5,full=6:tak".
func parseColumns(text models.ColumnRoles) (chosenColumns, error) {
	chosen := chosenColumns{of: map[Field]int{}, yes: map[Field]string{}}
	for pair := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == ',' || r == ';' }) {
		role, value, _ := strings.Cut(pair, "=")
		isRole := func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(role)) }
		f := Field(slices.IndexFunc(roles, isRole))
		number, word, hasWord := strings.Cut(value, ":")
		number = strings.ReplaceAll(number, " ", "")

		var sum []int
		if f == TotalField && strings.ContainsAny(number, "+-") && sumOfColumns.MatchString(number) {
			for _, term := range termOfSum.FindAllString(number, -1) {
				column, _ := strconv.Atoi(term) // the pattern allows only valid numbers
				sum = append(sum, column)
			}
			number = strconv.Itoa(max(sum[0], -sum[0]))
		}
		column, err := strconv.Atoi(number)
		saysYesOrNo := f == businessField || slices.Contains(flagFields[:], f)
		switch {
		case f < 0 || err != nil || column < 0 || column > sheet.MaxColumns, hasWord && !saysYesOrNo:
			return chosen, BadRoleError{Pair: pair}
		case chosen.names(f), column > 0 && chosen.uses(column-1):
			return chosen, RepeatedRoleError{Pair: pair}
		}
		chosen.of[f], chosen.yes[f], chosen.sum = column-1, cell.Fold(word), append(chosen.sum, sum...)
	}
	return chosen, nil
}

func (c chosenColumns) isEmpty() bool { return len(c.of) == 0 }

func (c chosenColumns) names(f Field) bool {
	_, named := c.of[f]
	return named
}

// gives reports whether the caller gave a field a column, and denies whether they said that it has none.
func (c chosenColumns) gives(f Field) bool  { return c.names(f) && c.of[f] != absent }
func (c chosenColumns) denies(f Field) bool { return c.names(f) && c.of[f] == absent }

func (c chosenColumns) uses(column int) bool {
	return slices.Contains(slices.Collect(maps.Values(c.of)), column) || c.addsUp(column)
}

func (c chosenColumns) addsUp(column int) bool {
	return slices.Contains(c.sum, column+1) || slices.Contains(c.sum, -column-1)
}

// replaces has the field that says the same as another, and so must give way to it.
var replaces = map[Field]Field{
	dayField: DateField, DateField: dayField, fullField: partialField, partialField: fullField,
}

// overruled returns the header with the caller's columns in the place of those that were recognised.
func (h header) overruled(chosen chosenColumns) header {
	h.chosen = chosen
	for f, other := range replaces {
		if chosen.gives(f) {
			h.columns[other] = absent
		}
	}
	for f := range fieldCount {
		if chosen.addsUp(h.columns[f]) {
			h.columns[f] = absent
		}
	}
	for f, column := range chosen.of {
		if column != h.columns[f] {
			h.alternatives[f] = absent
		}
		h.set(f, column)
		h.guessed[f] = false
	}
	h.priceMayBeTotal = h.priceMayBeTotal && h.has(PriceField) && !chosen.names(PriceField)
	return h
}

// roles writes the columns that are in use, as the columns argument takes them.
func (h *header) roles() models.ColumnRoles {
	var pairs []string
	for i, role := range roles {
		f := Field(i)
		value := strconv.Itoa(h.position(f))
		if f == TotalField && h.chosen.sum != nil {
			value = ""
			for _, column := range h.chosen.sum {
				value += fmt.Sprintf("%+d", column)
			}
		} else if word := h.chosen.yes[f]; word != "" {
			value += ":" + word
		}
		saysCosts := f == VolumeField && h.layout.userMade && h.layout.holds == costRow
		if h.has(f) || h.chosen.names(f) || saysCosts {
			pairs = append(pairs, role+"="+value)
		}
	}
	return models.ColumnRoles(strings.Join(pairs, ","))
}
