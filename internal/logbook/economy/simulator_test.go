package economy_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
)

// simulation is a car that is driven day by day, so the truth is known, and a driver who logs it as people do.
type simulation struct {
	*rand.Rand
	kind string
	// loses, skips and topsUp are the shares of receipts that are lost, of readings left out, and of partial fills.
	loses, skips, topsUp float64
	declares, marksFull  bool

	day     int
	reading float64
	tanks   map[models.Fuel]*simulatedTank
	car     models.Car
	fills   []models.Expense
	costs   []models.Cost
	// burnt is what the fuel that was used up had cost, and paid is all else.
	burnt, paid, driven float64
}

type simulatedTank struct {
	capacity, level, per100Km, price float64
	// pricePaid is the mean price of what is in it.
	pricePaid float64
	missed    bool
}

const firstDay models.Date = "2021-01-15"

func simulate(seed uint64, kind string, declares bool) *simulation {
	random := rand.New(rand.NewPCG(seed, 21))
	s := &simulation{
		Rand: random, kind: kind, declares: declares, marksFull: random.IntN(3) > 0, reading: 80_000,
		loses: 0.15 * random.Float64(), skips: 0.2 * random.Float64(), topsUp: 0.3 * random.Float64(),
		tanks: map[models.Fuel]*simulatedTank{
			models.Petrol:   {capacity: 50, per100Km: 6 + 4*random.Float64(), price: 1.5},
			models.LPG:      {capacity: 42, per100Km: 10, price: 0.8},
			models.Electric: {capacity: 60, per100Km: 17, price: 0.3},
		},
	}
	s.car = models.Car{ID: 1, InitialMileage: 80_000, CarCreatedAt: firstDay.Timestamp()}
	// The last owner's papers.
	s.costs = []models.Cost{{CarID: 1, Date: "2017-05-01", Category: models.Service, Amount: 400, Mileage: 20_000}}

	days, daily, insuredOn := 400+random.IntN(1100), 30+40*random.Float64(), 30+random.IntN(300)
	for ; s.day < days; s.day++ {
		s.drive(2*daily*random.Float64(), days)
		switch {
		case s.day%365 == insuredOn:
			s.pay(models.Insurance, 500, 0)
		case s.day%240 == 200:
			s.pay(models.Service, 250, s.reading)
		case random.IntN(25) == 0:
			s.pay(models.Wash, 10, 0)
		}
	}
	return s
}

func (s *simulation) date() models.Date { return firstDay.AddDays(s.day) }

// season is 1.1 in January and 0.9 in July.
func season(day int) float64 { return 1 + 0.1*math.Cos(2*math.Pi*float64(day)/365) }

// shares says how much of the distance each fuel gives.
func (s *simulation) shares(days int) map[models.Fuel]float64 {
	switch {
	case s.kind == "electric":
		return map[models.Fuel]float64{models.Electric: 1}
	case s.kind == "two fuels", s.kind == "converted" && s.day > days/2:
		return map[models.Fuel]float64{models.LPG: 0.88, models.Petrol: 0.12}
	}
	return map[models.Fuel]float64{models.Petrol: 1}
}

func (s *simulation) drive(distance float64, days int) {
	shares := s.shares(days)
	for _, fuel := range []models.Fuel{models.Petrol, models.LPG, models.Electric} {
		tank := s.tanks[fuel]
		tank.price *= 1.0002
		needed := shares[fuel] * distance * tank.per100Km / 100 * season(s.day) * (0.9 + 0.2*s.Float64())
		if shares[fuel] > 0 && tank.level-needed < 0.15*tank.capacity {
			s.fill(fuel, tank, needed)
		}
		tank.level, s.burnt = tank.level-needed, s.burnt+needed*tank.pricePaid
	}
	s.reading, s.driven = s.reading+distance, s.driven+distance
}

func (s *simulation) fill(fuel models.Fuel, tank *simulatedTank, needed float64) {
	quantity, full := tank.capacity*(0.98+0.02*s.Float64())-tank.level, models.Yes
	if s.Float64() < s.topsUp {
		quantity, full = max(quantity/2, min(quantity, needed)), models.No
	}
	tank.pricePaid = (tank.level*tank.pricePaid + quantity*tank.price) / (tank.level + quantity)
	tank.level += quantity
	if s.Float64() < s.loses {
		tank.missed = s.declares
		return
	}
	fill := models.Expense{ID: models.ID(len(s.fills) + 1), CarID: 1}
	fill.ReportedAt, fill.TotalCost, fill.Fuel = s.date(), models.Money(quantity*tank.price), fuel
	fill.MissedBefore, tank.missed = tank.missed, false
	if s.marksFull {
		fill.Full = full
	}
	if s.Float64() >= s.skips {
		fill.Mileage = models.Mileage(s.reading)
	}
	s.fills = append(s.fills, fill.WithQuantity(models.Quantity(quantity), fuel.Unit()))
}

func (s *simulation) pay(category models.Category, amount, reading float64) {
	s.paid += amount
	s.costs = append(s.costs, models.Cost{
		ID: models.ID(len(s.costs) + 1), CarID: 1, Date: s.date(), Category: category,
		Amount: models.Amount(amount), Mileage: models.Mileage(reading),
	})
}

// tripTruth is what 500 km cost on some day of the next year, at the prices of the report.
func (s *simulation) tripTruth(car models.CarReport) (cost float64) {
	weather := season(s.IntN(365))
	for _, f := range car.Fuels {
		cost += 5 * s.shares(s.day)[f.Fuel] * s.tanks[f.Fuel].per100Km * weather * f.LatestPrice
	}
	return cost
}

func TestFiguresAgainstSimulatedDriving(t *testing.T) {
	const runs = 60
	for _, kind := range []string{"petrol", "two fuels", "converted", "electric"} {
		for _, declares := range []bool{true, false} {
			t.Run(fmt.Sprint(kind, ", losses declared: ", declares), func(t *testing.T) {
				var worst float64
				var tripsHeld int
				for seed := range uint64(runs) {
					s := simulate(seed, kind, declares)
					cars := []models.Car{s.car}
					fuel := economy.Report(cars, s.fills, inKm, models.ReportOptions{TripDistance: 500}).Exact.Cars[0]
					allIn := economy.ReportCosts(cars, s.fills, s.costs, inKm, noOptions).Exact.Cars[0].CostPerDistance
					if allIn < fuel.CostPerDistance || fuel.CostPerDistance == 0 {
						t.Errorf("seed %d: %v all in, and %v for fuel", seed, allIn, fuel.CostPerDistance)
					}
					worst = max(worst, math.Abs(allIn/((s.burnt+s.paid)/s.driven)-1))
					if math.Abs(fuel.TripCost-s.tripTruth(fuel)) <= fuel.TripCostMargin {
						tripsHeld++
					}
				}
				t.Logf("the worst all-in rate is off by %.1f%%; %d of %d trips are within their margin",
					100*worst, tripsHeld, runs)
				if declares && worst > 0.05 || tripsHeld < runs*9/10 {
					t.Error("that is too far from the truth")
				}
			})
		}
	}
}
