package economy

import (
	"cmp"
	"slices"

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
	// place is where on the odometer the fill lies: at its reading if that is trusted, or else just after the one before.
	place models.Mileage
	// These say that the fill is probably a mistake: by its price, its size, or the consumption of the span that it ends.
	oddPrice, oddSize, oddSpan bool
}

func (f *fill) date() models.Date { return f.ReportedAt }
func (f *fill) isOdd() bool       { return f.oddPrice || f.oddSize || f.oddSpan }

// price is that of one litre, kWh or kg. It is 0 for a free fill.
func (f *fill) price() float64 { return ratio(float64(f.TotalCost), f.quantity) }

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

// sortFills orders by date, then by reading. A fill without a reading follows the one that was logged before it that day.
func sortFills(fills []*fill) {
	slices.SortFunc(fills, func(a, b *fill) int {
		return cmp.Or(cmp.Compare(a.ReportedAt, b.ReportedAt), cmp.Compare(a.ID, b.ID))
	})
	for i, f := range fills {
		f.place = f.Mileage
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
	return slices.DeleteFunc(slices.Clone(fills), func(f *fill) bool { return f.Mileage == 0 })
}

func sum[T any, N int | float64](items []T, value func(T) N) N {
	var total N
	for _, item := range items {
		total += value(item)
	}
	return total
}

func quantityOf(fills []*fill) float64 {
	return sum(fills, func(f *fill) float64 { return f.quantity })
}

func costOf(fills []*fill) float64 {
	return sum(fills, func(f *fill) float64 { return float64(f.TotalCost) })
}
