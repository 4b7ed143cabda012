package logbook

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// Vehicle is what a file says of its car. A name that is not known to be a brand or a model is its Nickname.
type Vehicle struct {
	models.Car
	// Heading is what its rows stand under. It tells it from the file's other vehicles.
	Heading string
	// Exact says that the file has the car as a garage of ours had it.
	Exact bool
}

// Called returns the vehicle's name for a message. It is empty if the file names none.
func (v Vehicle) Called() string {
	if v.Model != "" {
		return words.Join(" ", v.Brand, v.Model, v.Plate)
	}
	return words.Join(" ", v.Nickname, v.Plate)
}

// key is what a car remembers of the vehicles that were imported into it.
func (v Vehicle) key() string {
	if v.Called() == "" {
		return ""
	}
	return digest(plainText(cmp.Or(v.Heading, v.Called())), words.Fold(v.Plate))
}

// Among returns the cars that the vehicle may be, by the surest sign that fits any. rows are those of all the cars, and
// called finds cars by a name as a user would give it.
func (v Vehicle) Among(cars []models.Car, rows []models.ImportedRow, called func(string) []models.Car) []models.Car {
	rowsOf := func(car models.Car) []models.ImportedRow {
		return lists.Filter(rows, func(row models.ImportedRow) bool { return row.CarID == car.ID })
	}
	isCalled := func(car models.Car, name string) bool { // a number in a file is no id of ours
		return !v.Exact && name != car.ID.String() && slices.Contains(called(name), car)
	}
	for _, fits := range []func(models.Car) bool{
		func(car models.Car) bool { return sameName(car.Plate, v.Plate) },
		func(car models.Car) bool { return remembers(rowsOf(car), models.CarKind, v.key()) },
		func(car models.Car) bool {
			return !otherName(car.Plate, v.Plate) && (sameName(car.Nickname, v.Nickname) || isCalled(car, v.Nickname))
		},
		func(car models.Car) bool {
			return !v.IsOther(car, rowsOf(car)) && isCalled(car, words.Join(" ", v.Brand, v.Model))
		},
	} {
		if found := lists.Filter(cars, fits); len(found) > 0 {
			return found
		}
	}
	return nil
}

// IsOther reports whether a car of the same model is known to be another one: by its plate, its nickname, or the
// vehicle that its rows came from.
func (v Vehicle) IsOther(car models.Car, rows []models.ImportedRow) bool {
	if v.key() == "" || sameName(car.Plate, v.Plate) || remembers(rows, models.CarKind, v.key()) {
		return false
	}
	hasVehicle := slices.ContainsFunc(rows, func(row models.ImportedRow) bool { return row.Kind == models.CarKind })
	return hasVehicle || otherName(car.Plate, v.Plate) || v.Model != "" && otherName(car.Nickname, v.Nickname)
}

func sameName(a, b string) bool  { return a != "" && words.Fold(a) == words.Fold(b) }
func otherName(a, b string) bool { return a != "" && b != "" && !sameName(a, b) }

// MayBeOtherCar is for a car that the user has chosen. It is true if no name of the vehicle fits that car.
// A shared brand is not enough.
func (p *ImportPlan) MayBeOtherCar() bool {
	names := words.Join(" ", p.Vehicle.Nickname, p.Vehicle.Model, p.Vehicle.Plate)
	if otherName(p.Car.Plate, p.Vehicle.Plate) {
		return true
	}
	if names == "" || p.HeldFills > 0 || sameName(names, p.Car.Brand) {
		return false
	}
	isWordInFile := func(word string) bool { return slices.Contains(words.Split(names), word) }
	isInFile := func(name string) bool {
		return sameName(name, names) || slices.ContainsFunc(words.Split(name), isWordInFile)
	}
	return !isInFile(p.Car.Model) && !isInFile(p.Car.Nickname) && !isInFile(p.Car.Plate)
}
