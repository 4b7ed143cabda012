package economy

import (
	"cmp"
	"fmt"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

const (
	// maxNamed is how many things of one kind a sentence names before it counts the rest.
	maxNamed = 3
	// maxDescribed is how many cars get sentences of their own. A larger garage is summed up.
	maxDescribed = 3

	noCars = "The garage has no cars yet, so there is nothing to report."
)

// entry is the part of either report that is about one car.
type entry interface{ Which() models.ReportedCar }

// CarNames returns what to call each car of a report, by id: its nickname too, and its id where two would read the same.
func CarNames[Entry entry](entries []Entry) map[models.ID]string {
	names := map[models.ID]string{}
	for _, entry := range entries {
		car := entry.Which()
		name := car.Car
		if car.Nickname != "" {
			name += ` "` + car.Nickname + `"`
		}
		isTwin := func(entry Entry) bool {
			other := entry.Which()
			return other.CarID != car.CarID && other.Car == car.Car && other.Nickname == car.Nickname
		}
		if slices.ContainsFunc(entries, isTwin) {
			name += fmt.Sprintf(" (id %d)", car.CarID)
		}
		if car.SoldOn != "" {
			name += " (sold)"
		}
		names[car.CarID] = name
	}
	return names
}

// ifAny puts the first few items into a sentence, or returns nothing if there are none.
func ifAny(items []string, sentence string) string {
	if len(items) == 0 {
		return ""
	}
	if len(items) > maxNamed {
		items = append(slices.Clone(items[:maxNamed]), fmt.Sprintf("%d more", len(items)-maxNamed))
	}
	return fmt.Sprintf(sentence, words.JoinWithAnd(items))
}

func allCars(count int) string {
	if count == 2 {
		return "Both cars"
	}
	return fmt.Sprintf("All %d cars", count)
}

// ranked returns the cars that have a figure, lowest first. Sold cars are left out while any is still owned.
func ranked[Car entry](cars []Car, figure func(Car) float64) []Car {
	if owned := lists.Filter(cars, func(car Car) bool { return car.Which().SoldOn == "" }); len(owned) > 0 {
		cars = owned
	}
	cars = lists.Filter(cars, func(car Car) bool { return figure(car) > 0 })
	slices.SortStableFunc(cars, func(a, b Car) int { return cmp.Compare(figure(a), figure(b)) })
	return cars
}
