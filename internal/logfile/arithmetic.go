package logfile

import (
	"math"
	"slices"
)

// ratio is how many times the larger of two positive numbers is the smaller.
func ratio(a, b float64) float64 { return math.Max(a/b, b/a) }

// median is 0 for no values.
func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// spread is how far a value usually is from those near it, as a share.
func spread(values []float64) float64 {
	const near = 8
	var distances []float64
	for part := range slices.Chunk(values, near) {
		middle := median(part)
		for _, value := range part {
			distances = append(distances, math.Log(ratio(value, middle)))
		}
	}
	return median(distances)
}
