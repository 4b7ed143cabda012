package economy

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// fill is an expense with what the car and the rest of the log say about it.
type fill struct {
	// An expense is large, so it is not copied.
	*models.Expense
	fuel models.Fuel
	// quantity is in litres, kWh or kg.
	quantity float64
	full     bool
	// trusted says that the fill has a reading, and that the reading fits the others.
	trusted bool
	// toppedUp says that a later fill of its tank has the same reading.
	toppedUp bool
	// place is where on the odometer the fill lies: at its reading if that is trusted, or else just after the one before.
	place models.Mileage
	// These say that the fill is probably a mistake: by its price, its size, or the consumption of the span that it ends.
	oddPrice, oddSize, oddSpan bool
}

func (f *fill) date() models.Date { return f.ReportedAt }
func (f *fill) isOdd() bool       { return f.oddPrice || f.oddSize || f.oddSpan }

// price is that of one litre, kWh or kg. It is 0 for a free fill.
func (f *fill) price() float64 { return ratio(float64(f.TotalCost), f.quantity) }

func (f *fill) noted() Fill {
	return Fill{
		ID: f.ID, Date: f.ReportedAt, Mileage: f.Mileage,
		Fuel: f.fuel, Quantity: f.quantity, Cost: float64(f.TotalCost),
	}
}

// fillsOf returns a car's fills among these expenses, in the order in which they happened.
func fillsOf(car models.Car, expenses []models.Expense) []*fill {
	var fills []*fill
	for i := range expenses {
		if e := &expenses[i]; e.CarID == car.ID {
			fills = append(fills, &fill{Expense: e, fuel: car.FuelOf(*e), quantity: e.Bought(), full: car.IsFull(*e)})
		}
	}
	sortFills(fills)
	placeFills(fills)
	return fills
}

// sortFills orders by date, then by reading.
// A fill without a reading follows the one that was logged before it that day.
func sortFills(fills []*fill) {
	slices.SortFunc(fills, func(a, b *fill) int {
		return cmp.Or(cmp.Compare(a.ReportedAt, b.ReportedAt), cmp.Compare(a.ID, b.ID))
	})
	for i, f := range fills {
		f.place = f.Mileage // only to sort by; placeFills sets it again
		if f.Mileage == 0 && i > 0 && fills[i-1].ReportedAt == f.ReportedAt {
			f.place = fills[i-1].place
		}
	}
	byPlace := func(a, b *fill) int {
		return cmp.Or(cmp.Compare(a.ReportedAt, b.ReportedAt), cmp.Compare(a.place, b.place))
	}
	if !slices.IsSortedFunc(fills, byPlace) {
		slices.SortStableFunc(fills, byPlace)
	}
}

// placeFills settles which readings are trusted, and where the other fills lie.
func placeFills(fills []*fill) {
	read := withReadings(fills)
	readings := make([]models.Mileage, len(read))
	for i, f := range read {
		readings[i] = f.Mileage
	}
	for i, usable := range usableReadings(readings) {
		read[i].trusted = usable
	}
	var last models.Mileage
	for _, f := range fills {
		if f.trusted {
			f.place, last = f.Mileage, f.Mileage
		} else {
			f.place = last + 1
		}
	}
}

func withReadings(fills []*fill) []*fill {
	return lists.Filter(fills, func(f *fill) bool { return f.Mileage > 0 })
}

func quantityOf(fills []*fill) float64 {
	return sum(fills, func(f *fill) float64 { return f.quantity })
}

func costOf(fills []*fill) float64 {
	return sum(fills, func(f *fill) float64 { return float64(f.TotalCost) })
}

// usableReadings says which readings can end a leg: all of them, unless the odometer runs backwards.
// Then the fewest readings that explain it are left out, and where either of two may be the wrong one, both are.
// That is, a reading is usable if it is in every longest subsequence that never falls.
func usableReadings(readings []models.Mileage) []bool {
	n := len(readings)
	// What rises from a reading onward is what rises up to it in the mirrored list.
	mirrored := make([]models.Mileage, n)
	for i, reading := range readings {
		mirrored[n-1-i] = -reading
	}
	upTo, longest := logbook.RiseLengths(readings, true)
	onward, _ := logbook.RiseLengths(mirrored, true)
	slices.Reverse(onward)

	usable := make([]bool, n)
	// How many readings can be the first of a longest subsequence, the second, and so on.
	candidates := make([]int, longest+1)
	for i := range readings {
		usable[i] = upTo[i]+onward[i]-1 == longest
		if usable[i] {
			candidates[upTo[i]]++
		}
	}
	for i := range readings {
		usable[i] = usable[i] && candidates[upTo[i]] == 1
	}
	return usable
}

func paidFills(fills []*fill) []*fill {
	return lists.Filter(fills, func(f *fill) bool { return f.price() > 0 })
}

// averagePrice leaves out free fills.
func averagePrice(fills []*fill) float64 { return ratio(costOf(fills), quantityOf(paidFills(fills))) }
