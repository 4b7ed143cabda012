package logbook

import (
	"cmp"
	"slices"
	"strings"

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

// Among returns the cars that the vehicle may be, by the surest sign that fits any. Weaker signs only narrow those down.
// rows are those of all the cars, and called finds cars by a name as a user would give it.
func (v Vehicle) Among(cars []models.Car, rows []models.ImportedRow, called func(string) []models.Car) []models.Car {
	rowsOf := func(car models.Car) []models.ImportedRow {
		return lists.Filter(rows, func(row models.ImportedRow) bool { return row.CarID == car.ID })
	}
	isCalled := func(car models.Car, name string) bool { // a number in a file is no id of ours
		return !v.Exact && name != car.ID.String() && slices.Contains(called(name), car)
	}
	sameStart := func(car models.Car) bool {
		return car.CarCreatedAt == v.CarCreatedAt && car.InitialMileage == v.InitialMileage && car.Name() == v.Name()
	}
	var found []models.Car
	for _, fits := range []func(models.Car) bool{
		func(car models.Car) bool { return sameName(car.Plate, v.Plate) },
		func(car models.Car) bool { return remembers(rowsOf(car), models.CarKind, v.key()) },
		// Our own export adds the id to a name that two cars share.
		func(car models.Car) bool { return sameStart(car) && strings.HasSuffix(v.Heading, " #"+car.ID.String()) },
		func(car models.Car) bool {
			return !otherName(car.Plate, v.Plate) && (sameName(car.Nickname, v.Nickname) || isCalled(car, v.Nickname))
		},
		func(car models.Car) bool {
			return !v.IsOther(car, rowsOf(car)) && (sameStart(car) || isCalled(car, words.Join(" ", v.Brand, v.Model)))
		},
		func(car models.Car) bool { return found != nil && v.Year != 0 && car.Year == v.Year },
	} {
		if fitting := lists.Filter(cars, fits); len(fitting) > 0 {
			found, cars = fitting, fitting
		}
	}
	return found
}

// IsOther reports whether a car of the same model is known to be another one: by its plate, its year, its nickname, or
// the vehicle that its rows came from.
func (v Vehicle) IsOther(car models.Car, rows []models.ImportedRow) bool {
	if v.key() == "" || sameName(car.Plate, v.Plate) || remembers(rows, models.CarKind, v.key()) {
		return false
	}
	hasVehicle := slices.ContainsFunc(rows, func(row models.ImportedRow) bool { return row.Kind == models.CarKind })
	otherYear := car.Year != 0 && v.Year != 0 && car.Year != v.Year
	return hasVehicle || otherYear || otherName(car.Plate, v.Plate) || v.Model != "" && otherName(car.Nickname, v.Nickname)
}

// Describing returns a new car of some model, with what the file knows of it. It takes nothing from a file that names
// another model, and no detail if one cannot be kept.
func (v Vehicle) Describing(model models.Car) models.Car {
	car := model
	switch {
	case v.Exact:
		car = v.Renamed(model)
	case v.Model == "" || isNamedIn(model.Model, v.Model):
		car.Plate, car.Year, car.VIN, car.Note = v.Plate, v.Year, v.VIN, v.Note
		if !isNamedIn(model.Model, v.Nickname) && !sameName(v.Nickname, model.Brand) {
			car.Nickname = v.Nickname
		}
	}
	if car.Validate() != nil {
		car.CarDetails = models.CarDetails{}
	}
	return car
}

// isNamedIn reports whether a text is a name, or shares a word with it.
func isNamedIn(name, text string) bool {
	isInText := func(word string) bool { return slices.Contains(words.Split(text), word) }
	return sameName(name, text) || slices.ContainsFunc(words.Split(name), isInText)
}

func sameName(a, b string) bool  { return a != "" && words.Fold(a) == words.Fold(b) }
func otherName(a, b string) bool { return a != "" && b != "" && !sameName(a, b) }

// HasOtherPlate reports whether both the car and the file name a plate, and not the same one.
func (p *ImportPlan) HasOtherPlate() bool { return otherName(p.Car.Plate, p.Vehicle.Plate) }

// MayBeOtherCar is for a car that the user has chosen. It is true if no name of the vehicle fits that car.
// A shared brand is not enough.
func (p *ImportPlan) MayBeOtherCar() bool {
	names := words.Join(" ", p.Vehicle.Nickname, p.Vehicle.Model, p.Vehicle.Plate)
	if p.HasOtherPlate() {
		return true
	}
	if names == "" || p.HeldFills > 0 || sameName(names, p.Car.Brand) {
		return false
	}
	return !isNamedIn(p.Car.Model, names) && !isNamedIn(p.Car.Nickname, names) && !isNamedIn(p.Car.Plate, names)
}
