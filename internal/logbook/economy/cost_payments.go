package economy

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

const (
	// A cost's reading is taken for a typing mistake if its neighbour is further away than logbook.LongestJump
	// plus maxDailyDistance for each day between them.
	maxDailyDistance = 100
	// oneTankDrive is how far beyond its fuel log a car may be driven on the fuel that is logged.
	oneTankDrive = 1000
	// maxDaysApart is how long before or after the measured distance a payment still belongs to it.
	maxDaysApart = 90
)

// doubt is why a payment does not match the distance.
type doubt int

const (
	paidEarly doubt = iota + 1
	paidLate
	// fuelUnknown marks a reading that ends a stretch where a fill is missing, or seems to be.
	fuelUnknown
)

// payment is a fill or a cost. A fill has no category.
type payment struct {
	models.Cost
	// driven is the distance from the last usable reading to this payment's, if the fuel for it is logged.
	driven int
	// isFirstFill marks the car's first fill, which replaced fuel that was burnt before the log began.
	isFirstFill bool
	// doubt is 0 for a payment that matches the distance.
	doubt doubt
}

func (p payment) date() models.Date { return p.Date }
func (p payment) isFill() bool      { return p.Category == "" }

func drivenIn(log []payment) int { return sum(log, func(p payment) int { return p.driven }) }

// paymentsOf returns all that was paid for a car, oldest first.
func paymentsOf(car models.Car, expenses []models.Expense, costs []models.Cost) []payment {
	fills := fillsOf(car, expenses)
	log := make([]payment, len(fills))
	for i, f := range fills {
		log[i] = payment{Cost: models.Cost{Date: f.ReportedAt, Amount: models.Amount(f.TotalCost)}, isFirstFill: i == 0}
		if f.trusted {
			log[i].Mileage = f.Mileage
		}
	}
	for _, cost := range costs {
		if cost.CarID == car.ID {
			log = append(log, payment{Cost: cost})
		}
	}
	slices.SortStableFunc(log, func(a, b payment) int {
		return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(a.Mileage, b.Mileage), cmp.Compare(a.ID, b.ID))
	})
	read := withUsableReadings(log)
	if len(fills) > 0 {
		read = nearFuelLog(read, models.DateRange{From: fills[0].date(), To: fills[len(fills)-1].date()})
	}
	measure(read, tanksOf(fills).legsWithUnknownFuel())
	markFarPayments(log, read)
	return log
}

// withUsableReadings returns the payments whose readings fit the others.
func withUsableReadings(log []payment) []*payment {
	var read, kept []*payment
	var readings []models.Mileage
	for i, p := range log {
		if p.Mileage == 0 {
			continue
		}
		read, readings = append(read, &log[i]), append(readings, p.Mileage)
		if p.isFill() {
			// Listed twice, a fill wins against a cost that disagrees with it.
			read, readings = append(read, &log[i]), append(readings, p.Mileage)
		}
	}
	for i, usable := range usableReadings(readings) {
		if usable {
			kept = append(kept, read[i])
		}
	}
	return slices.Compact(kept)
}

// nearFuelLog keeps the readings from the dates of the fuel log, and those within one tank of them.
// The fuel for any further distance is unknown.
func nearFuelLog(read []*payment, dates models.DateRange) []*payment {
	read = lists.Filter(read, func(p *payment) bool { return p.Category != models.Purchase })
	inside := within(read, dates)
	if len(inside) == 0 {
		return nil
	}
	from, to := inside[0].Mileage-oneTankDrive, inside[len(inside)-1].Mileage+oneTankDrive
	return lists.Filter(read, func(p *payment) bool { return from <= p.Mileage && p.Mileage <= to })
}

// measure sets how far the car was driven before each reading. unknown are in the order of their starts.
func measure(read []*payment, unknown []leg) {
	for i := 1; i < len(read); i++ {
		from, to := read[i-1], read[i]
		for len(unknown) > 0 && unknown[0].end().Mileage <= from.Mileage {
			unknown = unknown[1:]
		}
		if len(unknown) > 0 && unknown[0].start.Mileage < to.Mileage {
			to.doubt = fuelUnknown
		} else if isBelievable(from, to) {
			to.driven = int(to.Mileage - from.Mileage)
		}
	}
}

// isBelievable catches a cost's mistyped reading at either end of a log, where it still fits the order.
func isBelievable(from, to *payment) bool {
	distance := int(to.Mileage - from.Mileage)
	return from.isFill() && to.isFill() || distance <= logbook.LongestJump+maxDailyDistance*to.Date.DaysSince(from.Date)
}

// markFarPayments marks what was paid long before the first reading that counts, or long after the last.
func markFarPayments(log []payment, read []*payment) {
	if len(read) == 0 {
		return
	}
	from, to := read[0].Date.AddDays(-maxDaysApart), read[len(read)-1].Date.AddDays(maxDaysApart)
	for i, p := range log {
		switch {
		case p.Category == models.Purchase || p.Amount == 0: // these add nothing to the figure
		case p.Date < from:
			log[i].doubt = paidEarly
		case p.Date > to:
			log[i].doubt = paidLate
		}
	}
}
