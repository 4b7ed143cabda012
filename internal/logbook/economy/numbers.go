package economy

import (
	"math"
	"reflect"
	"strings"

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

// roundedAll returns a copy of a report in which every figure has its decimals. It is the last step, so that a figure
// that is converted to gallons or shortened for a message is not rounded twice.
func roundedAll[T any](report T) T {
	roundFields(reflect.ValueOf(&report).Elem(), Decimals)
	return report
}

func roundFields(value reflect.Value, places int) {
	switch {
	case value.Type() == reflect.TypeFor[float64](): // a stored amount has a type of its own, and stays as it is
		value.SetFloat(Rounded(value.Float(), places))
	case value.Kind() == reflect.Pointer && !value.IsNil():
		clone := reflect.New(value.Type().Elem())
		clone.Elem().Set(value.Elem())
		value.Set(clone)
		roundFields(clone.Elem(), places)
	case value.Kind() == reflect.Slice && !value.IsNil():
		value.Set(reflect.AppendSlice(reflect.MakeSlice(value.Type(), 0, value.Len()), value))
		for i := range value.Len() {
			roundFields(value.Index(i), places)
		}
	case value.Kind() == reflect.Struct:
		for field, inner := range value.Fields() {
			if strings.Contains(field.Name, "Price") || strings.HasSuffix(field.Name, "PerDistance") {
				roundFields(inner, PriceDecimals)
			} else {
				roundFields(inner, Decimals)
			}
		}
	}
}
