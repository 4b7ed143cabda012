package economy

import (
	"slices"
	"sort"

	"qauto-mcp/internal/models"
)

// usableReadings says which readings can end a leg: all of them, unless the odometer runs backwards.
// Then the fewest readings that explain it are left out, and where either of two may be the wrong one, both are.
// That is, a usable reading is one that every longest non-decreasing subsequence holds.
func usableReadings(readings []models.Mileage) []bool {
	n := len(readings)
	mirrored := make([]models.Mileage, n)
	for i, reading := range readings {
		mirrored[n-1-i] = -reading
	}
	upTo, longest := RiseLengths(readings, true)
	onward, _ := RiseLengths(mirrored, true)
	slices.Reverse(onward)

	usable := make([]bool, n)
	candidates := make([]int, longest+1) // for each place in a longest subsequence
	for i := range readings {
		if usable[i] = upTo[i]+onward[i]-1 == longest; usable[i] {
			candidates[upTo[i]]++
		}
	}
	for i := range readings {
		usable[i] = usable[i] && candidates[upTo[i]] == 1
	}
	return usable
}

// RiseLengths returns the length of the longest rising subsequence that ends at each reading, and the greatest of them.
// With allowEqual, a reading may repeat the one before it.
func RiseLengths(readings []models.Mileage, allowEqual bool) (lengths []int, longest int) {
	lengths = make([]int, len(readings))
	var lowestEnd []models.Mileage // of a subsequence of each length
	for i, reading := range readings {
		place := sort.Search(len(lowestEnd), func(j int) bool { return lowestEnd[j] > reading || lowestEnd[j] == reading && !allowEqual })
		if place == len(lowestEnd) {
			lowestEnd = append(lowestEnd, reading)
		}
		lowestEnd[place] = reading
		lengths[i] = place + 1
	}
	return lengths, len(lowestEnd)
}
