package economy

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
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
	return fmt.Sprintf(sentence, wording.JoinWithAnd(items))
}

func allCars(count int) string {
	if count == 2 {
		return "Both cars"
	}
	return fmt.Sprintf("All %d cars", count)
}

// sentences joins those that are not empty.
func sentences(parts ...string) string {
	return strings.TrimSpace(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " "))
}

// number writes a figure with its usual two decimals, and more only if it has more.
func number(value float64) string {
	if models.Round(value, decimals) != value {
		return models.FormatNumber(value)
	}
	return fixed(value, decimals)
}

// withMargin writes two digits of the margin, and the figure up to the same place: 7.00 ± 0.35, 7.4 ± 6.8, 2190 ± 110.
// Without a margin it writes the usual two decimals.
func withMargin(value, margin float64) string {
	if margin == 0 {
		return fixed(value, decimals)
	}
	places := placesOf(value, margin)
	return fixed(value, places) + " ± " + fixed(max(margin, math.Pow10(-places)), places)
}

// roughly writes a figure as withMargin does, but without the margin.
func roughly(value, margin float64) string { return fixed(value, placesOf(value, margin)) }

// placesOf is how many decimals a figure with this margin deserves.
func placesOf(value, margin float64) int {
	return min(digitPlaces(min(value, margin), 2), max(decimals, digitPlaces(value, 3)))
}

// digitPlaces is how many decimals show this many digits of a value. It is negative to round to tens or hundreds.
func digitPlaces(value float64, digits int) int {
	if value <= 0 {
		return decimals
	}
	return digits - 1 - int(math.Floor(math.Log10(value)))
}

func fixed(value float64, places int) string {
	return fmt.Sprintf("%.*f", max(0, places), models.Round(value, places))
}
