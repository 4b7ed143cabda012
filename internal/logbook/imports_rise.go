package logbook

import (
	"math"
	"slices"
	"sort"

	"qauto-mcp/internal/models"
)

// RiseLengths returns the length of the longest rising subsequence that ends at each reading, and the greatest of them.
// With allowEqual, a reading may repeat the one before it.
func RiseLengths(readings []models.Mileage, allowEqual bool) (lengths []int, longest int) {
	lengths = make([]int, len(readings))
	var lowestEnd []models.Mileage // of a subsequence of each length
	for i, reading := range readings {
		place := sort.Search(len(lowestEnd), func(j int) bool {
			return lowestEnd[j] > reading || lowestEnd[j] == reading && !allowEqual
		})
		if place == len(lowestEnd) {
			lowestEnd = append(lowestEnd, reading)
		}
		lowestEnd[place] = reading
		lengths[i] = place + 1
	}
	return lengths, len(lowestEnd)
}

// stopsConflict is Conflict for two stops, which never share a reading, whatever their tanks.
func stopsConflict(a, b models.Expense) bool {
	return Rules{OneTank: true}.Conflict(models.Car{}, a, b)
}

// longestRise returns the indexes of a longest subsequence of stops with rising readings. The stops are oldest first.
func longestRise(stops []models.Expense) []int {
	readings := make([]models.Mileage, len(stops))
	for i, stop := range stops {
		readings[i] = stop.Mileage
	}
	lengths, wanted := RiseLengths(readings, false)
	rise := make([]int, wanted)
	for i, length := range slices.Backward(lengths) {
		if length == wanted {
			wanted--
			rise[wanted] = i
		}
	}
	breakTies(stops, rise)
	return rise
}

// breakTies chooses between two stops that contradict only each other. The one closer to its neighbours stays,
// or else the earlier: a reading is more often copied from the row above than from the row below.
func breakTies(stops []models.Expense, rise []int) {
	stopAt := func(place int) models.Expense {
		if place < 0 || place >= len(rise) {
			return models.Expense{}
		}
		return stops[rise[place]]
	}
	for i, stop := range stops {
		at, isKept := slices.BinarySearch(rise, i)
		for place := max(at-1, 0); !isKept && place <= at && place < len(rise); place++ {
			before, rival, after := stopAt(place-1), stopAt(place), stopAt(place+1)
			own, rivals := apart(stop, before)+apart(stop, after), apart(rival, before)+apart(rival, after)
			likelier := own < rivals || own == rivals && i < rise[place]
			if likelier && !stopsConflict(before, stop) && !stopsConflict(stop, after) {
				rise[place], isKept = i, true
			}
		}
	}
}

// apart grows with how far a stop lies from a neighbour, in days and in distance. It is 0 if there is no neighbour.
func apart(stop, neighbour models.Expense) float64 {
	const usualDailyDistance = 50
	if !neighbour.HasReading() {
		return 0
	}
	days := stop.ReportedAt.DaysSince(neighbour.ReportedAt)
	gap := math.Hypot(float64(stop.Mileage-neighbour.Mileage), float64(usualDailyDistance*days))
	return gap * gap
}
