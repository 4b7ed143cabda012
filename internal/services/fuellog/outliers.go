package fuellog

import (
	"slices"

	"qauto-mcp/internal/wording"
)

// noteUnusualPrices notes fills whose price per litre is very low, or far from that of the rows around them.
// The cause is often a missing digit or a misplaced comma.
func (r *reader) noteUnusualPrices() {
	const maxRatio, minPrice = 3, 0.2
	fills := r.log.Fills
	price := func(i int) float64 { return float64(fills[i].TotalCost) / float64(fills[i].Liters) }
	var lines []int
	for i := range fills {
		var around []float64
		for j := max(0, i-2); j < min(len(fills), i+3); j++ {
			around = append(around, price(j))
		}
		if price(i) < minPrice || len(around) > 2 && ratio(price(i), median(around)) > maxRatio {
			lines = append(lines, fills[i].Line)
		}
	}
	if len(lines) > 0 {
		r.note("In %s, first on line %d, the cost of a litre is far from the usual. Check the volume and the total cost.", wording.Count(len(lines), "row"), lines[0])
	}
}

// noteUnusualVolumes notes very large fills. The check of prices misses them, because apps compute the cost from the mistyped volume.
func (r *reader) noteUnusualVolumes() {
	const maxTimesUsual, largestCarTank = 4, 150
	var volumes []float64
	for _, fill := range r.log.Fills {
		volumes = append(volumes, float64(fill.Liters))
	}
	if len(volumes) == 0 {
		return
	}
	most := max(maxTimesUsual*median(volumes), largestCarTank)
	odd := slices.DeleteFunc(slices.Clone(r.log.Fills), func(fill Fill) bool { return float64(fill.Liters) <= most })
	if len(odd) > 0 {
		r.note("In %s, first on line %d, the volume is several times the usual. Check it for a lost decimal mark.", wording.Count(len(odd), "row"), odd[0].Line)
	}
}
