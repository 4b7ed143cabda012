package economy

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

const (
	// Under leastDistance, one bill would decide a cost per distance, so there is none.
	leastDistance = 1000
	// Under shortDistance, a yearly bill still weighs too much for two cars to be told apart.
	shortDistance = 5000
	// sameCost is the share by which a cost per distance moves with the day on which a bill is paid.
	sameCost = 0.025
)

// IsShort reports whether the distance is too short for a cost per distance to mean much.
func IsShort(figures models.CostFigures) bool { return figures.Distance < shortDistance }

// payment is a fill or a cost. A fill has no category.
type payment struct{ *models.Cost }

func (p payment) date() models.Date { return p.Date }
func (p payment) isFill() bool      { return p.Category == "" }

func oldestPaymentFirst(a, b payment) int { return models.ByDay(*a.Cost, *b.Cost) }

// book is all that was paid for one car, and how far it went.
type book struct {
	payments []payment
	tanks    tanks
	odometer odometer
	// boughtOn is empty unless the user has said since when the car is theirs.
	boughtOn models.Date
}

func bookOf(car models.Car, expenses []models.Expense, costs []models.Cost, readings []models.Reading) book {
	fills := fillsOf(car, expenses)
	costs = lists.Filter(costs, func(cost models.Cost) bool { return cost.CarID == car.ID })
	others := models.MomentsOf(lists.Filter(readings, func(r models.Reading) bool { return r.CarID == car.ID }))
	for _, cost := range costs {
		others = append(others, cost.Moment())
	}
	b := book{tanks: tanksOf(fills), odometer: odometerOf(car, fills, others)}
	if since := car.OwnedSince(); len(fills) == 0 || since < fills[0].date() { // a first fill sets that date by itself
		b.boughtOn = since
	}
	for _, f := range fills {
		b.payments = append(b.payments, payment{&models.Cost{Date: f.ReportedAt, Amount: models.Amount(f.TotalCost)}})
	}
	for i := range costs {
		b.payments = append(b.payments, payment{&costs[i]})
	}
	slices.SortStableFunc(b.payments, oldestPaymentFirst)
	return b
}

// allIn adds two rates: that of the fuel, and that of all else over the odometer's distance. A missed fill changes
// neither. It gives one figure or none, and the notes say why there is none, or what it leaves out.
func (b book) allIn(dates models.DateRange) (perDistance float64, notes []Note) {
	log := within(b.payments, dates)
	if len(log) == 0 {
		return 0, nil
	}
	fuel := b.tanks.fuelCost(dates)
	if len(b.tanks) > 0 && fuel.covered == 0 {
		return 0, []Note{FuelRateUnknown}
	}
	others := lists.Filter(log, func(p payment) bool { return !p.isFill() && p.Category.IsRunning() && p.Amount != 0 })
	if len(others) == 0 {
		return fuel.perDistance(), nil
	}
	driven := b.odometer.within(dates)
	if driven.distance() == 0 {
		return 0, []Note{TooShortForCosts}
	}
	rate, outside := driven.spread(others, b.isLastOwners)
	if rate > 0 && driven.distance() < leastDistance {
		return 0, []Note{TooShortForCosts}
	}
	if outside != 0 {
		notes = append(notes, PaidOutside{Amount: outside})
	}
	if len(b.tanks) == 0 {
		notes = append(notes, NoFuelInRate)
	}
	return fuel.perDistance() + rate, notes
}

// isLastOwners leaves a policy or a tax to the new owner, who may pay it before taking the car.
func (b book) isLastOwners(p payment) bool {
	return p.Date < b.boughtOn && (p.Category.IsWork() || p.Mileage > 0)
}

// recentRate is allIn for the latest 12 months of some dates.
func (b book) recentRate(dates models.DateRange) float64 {
	log := within(b.payments, dates)
	if len(log) == 0 {
		return 0
	}
	end := max(datesOf(log).To, datesOf(b.odometer.within(dates)).To)
	if recent := lastYearOf(models.DateRange{To: end}); recent.From > log[0].Date {
		dates = recent
	}
	rate, _ := b.allIn(dates)
	return rate
}

func (b book) keepingCost(dates models.DateRange) Rate {
	value, _ := b.allIn(dates)
	margin := max(sameCost*value, b.tanks.runningCost(dates).Margin)
	if b.odometer.within(dates).distance() < shortDistance {
		margin = value
	}
	return Rate{Value: value, Margin: margin}
}

// addDepreciation sets what a car has lost from its purchase to its sale, if both are in the dates.
func (b book) addDepreciation(car *models.CarCosts, dates models.DateRange) {
	of := func(category models.Category) []payment {
		return lists.Filter(within(b.payments, dates), func(p payment) bool { return p.Category == category })
	}
	amount := func(p payment) float64 { return float64(p.Amount) }
	bought, sold := of(models.Purchase), of(models.Sale)
	if len(bought) == 0 || len(sold) == 0 {
		return
	}
	lost := sum(bought, amount) - sum(sold, amount)
	car.Depreciation = &lost
	driven := b.odometer.within(dates)
	if car.CostPerDistance == 0 || len(driven) == 0 {
		return
	}
	// The loss belongs to the whole distance from the purchase to the sale, so that must be known.
	purchase, sale, first, last := bought[0], sold[len(sold)-1], driven[0], driven[len(driven)-1]
	if purchase.Mileage == 0 && first.Date.DaysSince(purchase.Date) > maxDaysOutside ||
		sale.Mileage == 0 && sale.Date.DaysSince(last.Date) > maxDaysOutside {
		return
	}
	distance := max(last.Mileage, sale.Mileage) - min(first.Mileage, cmp.Or(purchase.Mileage, first.Mileage))
	refunded := min(0, car.OtherCost) // the all-in rate never falls below the fuel, so it leaves this out
	car.OwnershipPerDistance = car.CostPerDistance + ratio(lost+refunded, float64(distance))
}
