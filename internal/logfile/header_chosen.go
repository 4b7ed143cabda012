package logfile

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

// chosenColumns has the column, from 0, that the caller gave a field, or absent.
type chosenColumns map[Field]int

// parseColumns reads "date=1,odometer=3,total=0".
func parseColumns(text models.ColumnRoles) (chosenColumns, error) {
	chosen := chosenColumns{}
	for pair := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == ',' || r == ';' }) {
		role, number, _ := strings.Cut(pair, "=")
		isRole := func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(role)) }
		f := Field(slices.IndexFunc(roles, isRole))
		column, err := strconv.Atoi(strings.TrimSpace(number))
		switch {
		case f < 0 || err != nil || column < 0 || column > sheet.MaxColumns:
			return nil, BadRoleError{Pair: pair}
		case chosen.names(f), column > 0 && chosen.uses(column-1):
			return nil, RepeatedRoleError{Pair: pair}
		}
		chosen[f] = column - 1
	}
	return chosen, nil
}

func (c chosenColumns) names(f Field) bool {
	_, named := c[f]
	return named
}

func (c chosenColumns) uses(column int) bool {
	return slices.Contains(slices.Collect(maps.Values(c)), column)
}

// replaces has the field that says the same as another, and so must give way to it.
var replaces = map[Field]Field{
	dayField: DateField, DateField: dayField, fullField: partialField, partialField: fullField,
}

// overrule lets the caller's columns replace those that were recognised.
func (h *header) overrule(chosen chosenColumns) {
	h.chosen = chosen
	for f, other := range replaces {
		if column, named := chosen[f]; named && column != absent {
			h.columns[other] = absent
		}
	}
	for f, column := range chosen {
		if column != h.columns[f] {
			h.alternatives[f] = absent
		}
		h.set(f, column)
		h.guessed[f] = false
	}
	h.priceMayBeTotal = h.priceMayBeTotal && h.has(PriceField) && !chosen.names(PriceField)
}

// roles writes the columns that are in use, as the columns argument takes them.
func (h *header) roles() models.ColumnRoles {
	var pairs []string
	for i, role := range roles {
		if f := Field(i); h.has(f) || h.chosen.names(f) {
			pairs = append(pairs, fmt.Sprintf("%s=%d", role, h.position(f)))
		}
	}
	return models.ColumnRoles(strings.Join(pairs, ","))
}
