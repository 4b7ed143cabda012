package economy

import (
	"fmt"
	"math"

	"qauto-mcp/internal/models"
)

const (
	decimals      = 2
	priceDecimals = 3
)

func sum[T any, N int | float64](items []T, value func(T) N) N {
	var total N
	for _, item := range items {
		total += value(item)
	}
	return total
}

// latest returns the end of a list.
func latest[T any](items []T, count int) []T { return items[max(0, len(items)-count):] }

// isNear reports whether neither of two numbers is more than factor times the other.
func isNear(a, b, factor float64) bool { return a <= b*factor && b <= a*factor }

// ratio is 0, which a report reads as unknown, where there is nothing to divide by.
func ratio(amount, per float64) float64 {
	if per <= 0 {
		return 0
	}
	return amount / per
}

// rounded keeps the first digit of a figure that would round to 0, since 0 means unknown.
func rounded(value float64, places int) float64 {
	if value > 0 && models.Round(value, places) == 0 {
		places = -int(math.Floor(math.Log10(value)))
	}
	return models.Round(value, places)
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
