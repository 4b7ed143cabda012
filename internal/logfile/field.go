package logfile

import (
	"slices"
	"strings"
)

// Field is what a column holds.
type Field int

// The order matters: a column that could be two fields goes to the earlier one. It is also the order of Roles.
const (
	DateField Field = iota
	OdometerField
	VolumeField
	TotalField
	PriceField
	TripField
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
	tankField
	// The fields from here to businessField are those of a trip.
	StartField
	purposeField
	routeField
	fromField
	toField
	businessField
	distanceUnitField
	modelField
	fieldCount
)

// fillFields are the four values that QAuto keeps of a fill.
var fillFields = []Field{DateField, OdometerField, VolumeField, TotalField}

// flagFields say yes or no.
var flagFields = [...]Field{fullField, partialField, missedField}

var roles = strings.Fields("date odometer volume total unitPrice trip day month year full partial missed " +
	"fuel station note vehicle currency rate unit category title tank start purpose route from to business")

// Roles are what the columns argument calls the fields. The last few fields have none.
func Roles() []string { return slices.Clone(roles) }

// Role is the field's name in the columns argument.
func (f Field) Role() string { return roles[f] }

// MarshalText writes a field as its role, if it has one.
func (f Field) MarshalText() ([]byte, error) {
	if int(f) >= len(roles) {
		return nil, nil
	}
	return []byte(f.Role()), nil
}

// absent is the column of a field that a table does not have.
const absent = -1
