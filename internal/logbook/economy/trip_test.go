package economy_test

import (
	"testing"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
)

func TestOneOddFillDoesNotPriceATrip(t *testing.T) {
	for _, test := range []struct {
		name, fills string
		price, trip float64
		odd         bool
	}{
		{"oil last", "1000/40 1500/40 1900/4.5,110", 2, 16, true},
		{"oil in the middle", "1000/40 1500/40 1700/4.5,110 2000/40 2500/40", 2, 16, true},
		{"cents last", "1000/40 1500/40 2000/40 2500/40,8000", 2, 16, true},
		{"cents at the second fill", "1000/40 1500/40,8000", 2, 16, true},
		{"oil and then cents", "1000/40 1500/40 2000/40 2100/4.5,110 2500/40,8000", 2, 16, true},
		{"a digit too many in the litres", "1000/40 1500/40 2000/400,80", 2, 16, true},
		{"and in the cost that follows from them", "1000/40 1500/40 2000/400 2500/40", 2, 16, true},
		{"a rise", "1000/40 1500/40 2000/40,120", 3, 24, false},
		{"a steep rise that lasts", "1000/40 1500/40 2000/40 2500/40,240 3000/40,240 3500/40,240", 6, 48, false},
	} {
		t.Run(test.name, func(t *testing.T) {
			report := reportOf(monthly(audi, test.fills), models.ReportOptions{TripDistance: 100})
			car := report.Cars[0]
			_, odd := noteOf[economy.OddFills](report.Notes[audi.ID])
			expect(t, "latest price", car.LatestPrice, test.price)
			expect(t, "100 km", car.TripCost, test.trip)
			expect(t, "noted", odd, test.odd)
		})
	}
}
