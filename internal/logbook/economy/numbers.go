package economy

import (
	"math"

	"qauto-mcp/internal/models"
)

// How many decimals a report's figures have.
const (
	Decimals      = 2
	PriceDecimals = 3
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

// Rounded keeps the first digit of a figure that would round to 0, since 0 means unknown.
func Rounded(value float64, places int) float64 {
	if value > 0 && models.Round(value, places) == 0 {
		places = -int(math.Floor(math.Log10(value)))
	}
	return models.Round(value, places)
}
