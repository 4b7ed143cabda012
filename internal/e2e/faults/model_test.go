package faults

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// garage is the model: what hosted QAuto should hold, in order of id. A record that is still to be stored has the id 0.
type garage struct {
	Cars  []car
	Fills []models.Expense
}

type car struct {
	ID               models.ID
	Name             string
	Initial, Mileage models.Mileage
}

func carsOf(stored []models.Car) (cars []car) {
	for _, c := range stored {
		cars = append(cars, car{c.ID, c.Name(), c.InitialMileage, c.Mileage})
	}
	slices.SortFunc(cars, func(a, b car) int { return cmp.Compare(a.ID, b.ID) })
	return cars
}

func byID(fills []models.Expense) []models.Expense {
	slices.SortFunc(fills, func(a, b models.Expense) int { return cmp.Compare(a.ID, b.ID) })
	return fills
}

func storedIn(client *testkit.Client) garage {
	return garage{carsOf(client.Cars()), byID(client.Fills(""))}
}

// describes reports whether the stored garage is this one, whatever ids its new records got.
func (g garage) describes(stored garage) bool {
	return slices.EqualFunc(g.Cars, stored.Cars, func(want, got car) bool {
		want.ID = cmp.Or(want.ID, got.ID)
		return want == got
	}) && slices.EqualFunc(g.Fills, stored.Fills, func(want, got models.Expense) bool {
		want.ID, want.CarID = cmp.Or(want.ID, got.ID), cmp.Or(want.CarID, stored.Cars[len(stored.Cars)-1].ID)
		return want == got
	})
}

func (g garage) clone() garage { return garage{slices.Clone(g.Cars), slices.Clone(g.Fills)} }

func (g garage) carIndex(id models.ID) int {
	return slices.IndexFunc(g.Cars, func(c car) bool { return c.ID == id })
}

func (g garage) fillIndex(id models.ID) int {
	return slices.IndexFunc(g.Fills, func(fill models.Expense) bool { return fill.ID == id })
}

func (g garage) hasFills(id models.ID) bool {
	return slices.ContainsFunc(g.Fills, func(fill models.Expense) bool { return fill.CarID == id })
}

func (g garage) hasLaterThan(fill models.Expense) bool {
	return slices.ContainsFunc(g.Fills, func(other models.Expense) bool {
		return other.CarID == fill.CarID && other.ReportedAt > fill.ReportedAt
	})
}

// twin returns the fill that has the same car, day and reading.
func (g garage) twin(fill models.Expense) (models.Expense, bool) {
	for _, other := range g.Fills {
		if other.CarID == fill.CarID && other.ReportedAt == fill.ReportedAt && other.Mileage == fill.Mileage {
			return other, true
		}
	}
	return fill, false
}

// fits is QAuto's rule: a car's readings differ, and rise from day to day.
func (g garage) fits(fill models.Expense) bool {
	return !slices.ContainsFunc(g.Fills, func(other models.Expense) bool {
		if other.CarID != fill.CarID || other.ID == fill.ID && fill.ID != 0 {
			return false
		}
		days, distance := cmp.Compare(fill.ReportedAt, other.ReportedAt), cmp.Compare(fill.Mileage, other.Mileage)
		return distance == 0 || days != 0 && days != distance
	})
}

func (g garage) withCar(name string, mileage models.Mileage) garage {
	g = g.clone()
	g.Cars = append(g.Cars, car{Name: name, Initial: mileage, Mileage: mileage})
	return g
}

// withFill adds or replaces a fill. On hosted QAuto a car's mileage follows its fills up, and never down.
func (g garage) withFill(fill models.Expense) garage {
	g = g.clone()
	if fill.ID == 0 {
		g.Fills = append(g.Fills, fill)
	} else {
		g.Fills[g.fillIndex(fill.ID)] = fill
	}
	owner := &g.Cars[g.carIndex(fill.CarID)]
	owner.Mileage = max(owner.Mileage, fill.Mileage)
	return g
}
