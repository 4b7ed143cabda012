package wording

import (
	"fmt"
	"slices"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

const (
	// maxNamed is how many things of one kind a report's sentence names before it counts the rest.
	maxNamed = 3
	// maxDescribed is how many cars get sentences of their own. A larger garage is summed up.
	maxDescribed = 3

	nothingToReport = "The garage has no cars yet, so there is nothing to report."
)

// CarNames returns what to call each car of a report: with its nickname, and its id where two would read the same.
func CarNames[Entry economy.Entry](entries []Entry) map[models.ID]string {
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

func allCars(count int) string {
	if count == 2 {
		return "Both cars"
	}
	return fmt.Sprintf("All %d cars", count)
}

// ofFuel names a fuel, but only where it could be taken for another.
func ofFuel(car models.CarReport, f models.FuelFigures) string {
	if f.Fuel == models.AdBlue || economy.HasTwoFuels(car) {
		return " of " + f.Fuel.Label()
	}
	return ""
}

// firstFew writes "a, b, c and 4 more".
func firstFew(items []string) string {
	if len(items) > maxNamed {
		items = append(slices.Clone(items[:maxNamed]), fmt.Sprintf("%d more", len(items)-maxNamed))
	}
	return words.JoinWithAnd(items)
}

// ifAny puts the first few items into a sentence, or returns nothing if there are none.
func ifAny(items []string, sentence string) string {
	if len(items) == 0 {
		return ""
	}
	return fmt.Sprintf(sentence, firstFew(items))
}

func writeEach[T any](items []T, write func(T) string) []string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = write(item)
	}
	return written
}
