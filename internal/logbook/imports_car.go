package logbook

import (
	"slices"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// MayBeOtherCar compares the file's names for its vehicle with the car's. A shared brand is not enough.
func (p *ImportPlan) MayBeOtherCar(named models.Car) bool {
	names := words.Join(" ", named.Nickname, named.Model, named.Plate)
	if names == "" || p.HeldFills > 0 || words.Fold(names) == words.Fold(p.Car.Brand) {
		return false
	}
	isWordInFile := func(word string) bool { return slices.Contains(words.Split(names), word) }
	isInFile := func(name string) bool {
		return name != "" && (words.Fold(name) == words.Fold(names) || slices.ContainsFunc(words.Split(name), isWordInFile))
	}
	return !isInFile(p.Car.Model) && !isInFile(p.Car.Nickname) && !isInFile(p.Car.Plate)
}

// NameInFile returns what a file calls its vehicle, or nothing.
func NameInFile(named models.Car) string {
	if named.Model != "" {
		return words.Join(" ", named.Brand, named.Model, named.Plate)
	}
	return words.Join(" ", named.Nickname, named.Plate)
}

// HasOtherPlate reports whether two cars are known to be different ones.
func HasOtherPlate(a, b models.Car) bool {
	return a.Plate != "" && b.Plate != "" && words.Fold(a.Plate) != words.Fold(b.Plate)
}

// SharesAName reports whether two cars have the same plate or the same nickname.
func SharesAName(a, b models.Car) bool {
	same := func(x, y string) bool { return x != "" && words.Fold(x) == words.Fold(y) }
	return same(a.Plate, b.Plate) || same(a.Nickname, b.Nickname)
}
