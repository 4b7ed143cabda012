package economy

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/models"
)

// fill is an expense with what the car and the rest of the log say about it.
type fill struct {
	models.Expense
	fuel models.Fuel
	full bool
	// trusted says that the fill has a reading, and that the reading fits the others.
	trusted bool
	// place is where on the odometer the fill lies: at its reading if that is trusted, or else just after the one before.
	place models.Mileage
	// oddPrice and oddSize say that the fill is far from those around it, and so probably a mistake.
	oddPrice, oddSize bool
}

func (f *fill) date() models.Date { return f.ReportedAt }
func (f *fill) isOdd() bool       { return f.oddPrice || f.oddSize }

// price is that of one litre, kWh or kg. It is 0 for a free fill.
func (f *fill) price() float64 { return ratio(float64(f.TotalCost), f.Bought()) }

// fillsOf returns a car's fills among these expenses, in the order in which they happened.
func fillsOf(car models.Car, expenses []models.Expense) []*fill {
	var fills []*fill
	for _, expense := range expenses {
		if expense.CarID == car.ID {
			fills = append(fills, &fill{Expense: expense, fuel: car.FuelOf(expense), full: car.IsFull(expense)})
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
		if !f.HasReading() && i > 0 && fills[i-1].ReportedAt == f.ReportedAt {
			f.place = fills[i-1].place
		}
	}
	slices.SortStableFunc(fills, func(a, b *fill) int {
		return cmp.Or(cmp.Compare(a.ReportedAt, b.ReportedAt), cmp.Compare(a.place, b.place))
	})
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
	return slices.DeleteFunc(slices.Clone(fills), func(f *fill) bool { return !f.HasReading() })
}

func sum[T any, N int | float64](items []T, value func(T) N) N {
	var total N
	for _, item := range items {
		total += value(item)
	}
	return total
}

func quantityOf(fills []*fill) float64 { return sum(fills, (*fill).Bought) }

func costOf(fills []*fill) float64 {
	return sum(fills, func(f *fill) float64 { return float64(f.TotalCost) })
}
