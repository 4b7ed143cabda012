package logfile

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"qauto-mcp/internal/models"
)

// field is what a column holds.
type field int

// The order matters: a column that could be two fields goes to the earlier one. Those that have a role are in the order of roleNames.
const (
	dateField field = iota
	odometerField
	volumeField
	totalField
	priceField
	tripField
	dayField
	monthField
	yearField
	fullField
	partialField
	missedField
	fuelField
	stationField
	noteField
	vehicleField
	currencyField
	rateField
	volumeUnitField
	kindField
	titleField
	distanceUnitField
	tankField
	modelField
	fieldCount
)

// fillFields are the four values that QAuto keeps of a fill.
var fillFields = []field{dateField, odometerField, volumeField, totalField}

// roleNames are what the columns argument calls the fields.
var roleNames = strings.Fields("date odometer volume total unitPrice trip day month year full partial missed fuel station note vehicle " +
	"currency rate unit category title")

// String names the fields that make a fill, as messages do.
func (f field) String() string {
	return [fieldCount]string{"date", "odometer reading", "volume", "total cost", "unit price", "trip distance"}[f]
}

// absent is the column of a field that a table does not have.
const absent = -1

// chosenColumns has the column, from 0, that the caller gave a field, or absent.
type chosenColumns map[field]int

// parseColumns reads "date=1,odometer=3,total=0".
func parseColumns(text models.ColumnRoles) (chosenColumns, error) {
	chosen := chosenColumns{}
	for pair := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == ',' || r == ';' }) {
		role, number, _ := strings.Cut(pair, "=")
		f := field(slices.IndexFunc(roleNames, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(role)) }))
		column, err := strconv.Atoi(strings.TrimSpace(number))
		switch {
		case f < 0 || err != nil || column < 0 || column > maxColumns:
			return nil, models.Errorf(models.InvalidInput, "%s in columns is not a role and a column's number. Write it like date=1,odometer=3. The roles are %s.",
				quote(pair), strings.Join(roleNames, ", "))
		case chosen.names(f), column > 0 && chosen.uses(column-1):
			return nil, models.Errorf(models.InvalidInput, "%s in columns repeats a role or a column. Give each one once.", quote(pair))
		}
		chosen[f] = column - 1
	}
	return chosen, nil
}

func (c chosenColumns) names(f field) bool {
	_, named := c[f]
	return named
}

func (c chosenColumns) uses(column int) bool {
	return slices.Contains(slices.Collect(maps.Values(c)), column)
}

// overrule lets the caller's columns replace those that were recognised.
func (h *header) overrule(chosen chosenColumns) {
	h.chosen = chosen
	// A role replaces the others that say the same.
	for _, pair := range [][2]field{{dayField, dateField}, {dateField, dayField}, {fullField, partialField}, {partialField, fullField}} {
		if column, named := chosen[pair[0]]; named && column != absent {
			h.columns[pair[1]] = absent
		}
	}
	for f, column := range chosen {
		if column != h.columns[f] {
			h.alternatives[f] = absent
		}
		h.set(f, column)
		h.guessed[f] = false
	}
	h.priceMayBeTotal = h.priceMayBeTotal && h.has(priceField) && !chosen.names(priceField)
}

// roles writes the columns that are in use, as the columns argument takes them.
func (h *header) roles() models.ColumnRoles {
	var pairs []string
	for i, role := range roleNames {
		if f := field(i); h.has(f) || h.chosen.names(f) {
			pairs = append(pairs, fmt.Sprintf("%s=%d", role, h.columns[f]+1))
		}
	}
	return models.ColumnRoles(strings.Join(pairs, ","))
}
