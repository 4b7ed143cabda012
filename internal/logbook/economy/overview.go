package economy

import (
	"cmp"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// staleDays is how long a car that is in use may go without a fill or a reading.
const staleDays = 60

// Reports are what an overview is made of. It works out no figure of its own, so it cannot disagree with them.
type Reports struct {
	// Fuel and Costs are of the latest year, and Costs is by month. Trends is of two years.
	Fuel, Trends FuelReport
	Costs        CostReport
	// Reminders are most urgent first.
	Reminders []models.Reminder
}

// LatestYears returns the dates of some years that end today.
func LatestYears(years int, today models.Date) models.DateRange {
	return models.DateRange{From: models.DateOf(today.Time().AddDate(-years, 0, 1))}
}

// Overview is each car's main figures, and what needs attention.
type Overview struct {
	models.Settings
	From models.Date
	Cars []CarOverview
	// Findings are most urgent first.
	Findings []Finding
}

// CarOverview is one car's figures, whose name is left for wording to fill.
type CarOverview struct {
	Figures  models.CarOverview
	Reported models.ReportedCar
	// MainFuel is not rounded, and is empty if no consumption is known.
	MainFuel models.FuelFigures
}

// Finding is one thing that needs attention: a reminder, or else a note.
type Finding struct {
	Concern  models.Concern
	CarID    models.ID
	Reminder models.Reminder
	Note     Note
}

var reminderConcerns = map[models.ReminderState]models.Concern{
	models.Overdue: models.OverdueConcern, models.Soon: models.SoonConcern, models.Open: models.TodoConcern,
}

// OverviewOf picks from the reports what a driver should know today.
func OverviewOf(cars []models.Car, reports Reports, today models.Date) Overview {
	overview := Overview{Settings: reports.Costs.Settings, From: LatestYears(1, today).From}
	for _, reminder := range reports.Reminders {
		if concern, found := reminderConcerns[reminder.State]; found {
			overview.Findings = append(overview.Findings, Finding{Concern: concern, CarID: reminder.CarID, Reminder: reminder})
		}
	}
	for _, car := range cars {
		overview.Cars = append(overview.Cars, reports.overviewOf(car, today))
		if car.SoldOn == "" {
			overview.Findings = append(overview.Findings, reports.findingsOn(car, today)...)
		}
	}
	slices.SortStableFunc(overview.Findings, func(a, b Finding) int {
		return slices.Index(models.Concerns, a.Concern) - slices.Index(models.Concerns, b.Concern)
	})
	return overview
}

func (r Reports) overviewOf(car models.Car, today models.Date) CarOverview {
	var main models.FuelFigures
	if measured := MeasuredFuels(entryOf(r.Fuel.Exact.Cars, car)); len(measured) > 0 {
		main = measured[0]
	}
	costs := entryOf(r.Costs.Exact.Cars, car)
	spentIn := func(layout string) float64 {
		name := today.Time().Format(layout)
		months := lists.Filter(costs.Periods, func(p models.CostPeriod) bool { return strings.HasPrefix(p.Period, name) })
		return models.Round(sum(months, func(p models.CostPeriod) float64 { return p.TotalCost }), models.AmountDecimals)
	}
	figures := models.CarOverview{
		CarID: car.ID, Mileage: car.Mileage, Per100Km: main.Per100Km, Unit: main.Unit,
		CostPerDistance: costs.CostPerDistance, SpentThisMonth: spentIn(monthLayout), SpentThisYear: spentIn(yearLayout),
	}
	return CarOverview{Figures: roundedAll(figures), Reported: reportedCar(car), MainFuel: main}
}

func (r Reports) findingsOn(car models.Car, today models.Date) (findings []Finding) {
	add := func(concern models.Concern, note Note) {
		findings = append(findings, Finding{Concern: concern, CarID: car.ID, Note: note})
	}
	for _, note := range r.Fuel.Notes[car.ID] {
		switch note.(type) {
		case SuspectedGaps:
			add(models.GapConcern, note)
		case OddFills:
			add(models.OddConcern, note)
		}
	}
	if trend, changed := r.Trends.Trends[car.ID].(Trend); changed && trend.IsWorse() {
		add(models.TrendConcern, trend)
	}
	last := cmp.Or(r.Costs.LastDriven[car.ID], car.CarCreatedAt.Date())
	if days := today.DaysSince(last); days > staleDays {
		add(models.StaleConcern, StaleLog{Since: last, Days: days})
	}
	return findings
}

// entryOf is empty for a car that was deleted while the reports were made.
func entryOf[Car Entry](entries []Car, car models.Car) Car {
	entry, _ := lists.Find(entries, func(entry Car) bool { return entry.Which().CarID == car.ID })
	return entry
}

// lastDriven returns the day of the latest fill or reading.
func (b book) lastDriven() models.Date {
	return max(datesOf(lists.Filter(b.payments, payment.isFill)).To, datesOf(b.odometer).To)
}
