package economy_test

import (
	"testing"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
)

// notesOnLast logs the last of some fills after the others.
func notesOnLast(fills []models.Expense, settings models.Settings) notes {
	last := len(fills) - 1
	fills[last].ID = 0
	return economy.NotesOnFill(audi, fills[:last], fills[last], settings)
}

func tankOf(fuel models.Fuel, per100Km float64, distance int) economy.TankConsumption {
	return economy.TankConsumption{Fuel: fuel, Per100Km: per100Km, Distance: distance}
}

func TestAFullFillGivesItsConsumption(t *testing.T) {
	tooFar, tooNear, absurd := tankOf("petrol", 4, 1000), tankOf("petrol", 42, 100), tankOf("petrol", 420, 10)
	tooFar.TooFar, tooNear.TooMuchFuel, absurd.TooMuchFuel = true, true, true
	for _, test := range []struct {
		name, fills string
		want        notes
	}{
		{"a span", "1000/40,F 1600/42,F", notes{tankOf("petrol", 7, 600)}},
		{"with a partial fill", "1000/40,F 0/20,P 1800/36,F", notes{tankOf("petrol", 7, 800)}},
		{"with another tank", "1000/40,F,lpg 1200/15,F 1450/45,F,lpg", notes{tankOf("lpg", 10, 450)}},
		{"electric", "1000/30,F,electric 1300/48,F,electric,0", notes{tankOf("electric", 16, 300)}},
		{"too far", "1000/40,F 1500/40,F 2000/40,F 3000/40,F", notes{tooFar}},
		{"too near", "1000/40,F 1600/42,F 1700/42,F", notes{tooNear}},
		{"too near for any car", "1000/40,F 1010/42,F", notes{absurd}},
		{"a top-up to the brim", "1000/40,F 1600/42,F 1610/2,F", notes{tankOf("petrol", 20, 10)}},
		{"a lorry", "1000/400,F 1800/440,F", notes{tankOf("petrol", 55, 800)}},
		{"one tank alone", "1000/10,F 1400/40,lpg 1800/40,lpg 2000/10,F 2200/16,F", notes{tankOf("petrol", 8, 200)}},
		{"the first", "700/15 1000/40,F", notes{economy.FirstFullTank}},
		{"missed", "1000/40,F 2400/30,M", notes{economy.TankAfterMissedFill}},
		{"no reading", "1000/40,F 0/30,F", notes{economy.TankWithoutReading}},
		{"partial", "1000/40,F 1600/42,P", nil},
		{"unmarked", "1000/40,F 1600/42", nil},
		{"AdBlue", "1000/10,F,adblue 9000/10,F,adblue", nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			expectNotes(t, notesOnLast(monthly(audi, test.fills), inKm), test.want...)
			expectNotes(t, notesOnLast(oneDay(audi, test.fills), inKm), test.want...)
		})
	}
}

func TestATankInMilesIsStillPer100Km(t *testing.T) {
	expectNotes(t, notesOnLast(monthly(audi, "1000/40,F 1300/45.425,F"), inGallons), tankOf("petrol", 9.41, 300))
}

func TestAFillInTheMiddleOfALongLog(t *testing.T) {
	car := audi
	car.FillsToFull = true
	others := spread(car, 1000, 9000, steady)
	fill := others[600]
	fill.ID, fill.Mileage, fill.Liters, fill.TotalCost = 5000, fill.Mileage+100, 9, 500
	expectNotes(t, economy.NotesOnFill(car, others, fill, inKm), tankOf("petrol", 9, 100))
	expect(t, "the caller's log", others, spread(car, 1000, 9000, steady))
}

func TestOddPrices(t *testing.T) {
	for _, test := range []struct {
		name, fills string
		cause       economy.Remark
	}{
		{"oil", "1000/40 1200/4.5,110", economy.NotFuel},
		{"cents", "1000/40 1500/40 2000/40,8000", economy.PriceInCents},
		{"swapped", "1000/40 1500/80,40", economy.AmountsSwapped},
		{"a digit too many in the cost", "1000/40 1500/40,800", economy.CostTooHigh},
		{"a digit too few in the cost", "1000/40 1500/40,8", economy.CostTooLow},
		{"electricity in cents", "1000/40,electric,12 1200/40,electric,1200", economy.PriceInCents},
	} {
		t.Run(test.name, func(t *testing.T) {
			all := notesOnLast(monthly(audi, test.fills), inKm)
			odd, _ := noteOf[economy.OddPrice](all)
			expect(t, "notes", len(all), 1)
			expect(t, "cause", odd.Cause, test.cause)
		})
	}
}

func TestOdditiesFollowTheTank(t *testing.T) {
	fills := monthly(audi, "1000/40,F 7000/420,F,84")
	fill := economy.Fill{ID: 2, Date: "2025-02-10", Mileage: 7000, Quantity: 420, Cost: 84}
	expectNotes(t, economy.NotesOnFill(audi, fills[:1], fills[1], inKm),
		tankOf("petrol", 7, 6000),
		economy.OddPrice{Fill: fill, Price: 0.2, Usual: 2, Cause: economy.CostTooLow},
		economy.OddAmount{Fill: fill, Largest: 40},
	)
}

func TestFillsThatAreNotOdd(t *testing.T) {
	for name, fills := range map[string]string{
		"the first fill":                "1000/4.5,110",
		"free":                          "1000/40 1500/40,0",
		"after a free one":              "1000/40,0 1500/40",
		"a top-up":                      "1000/40 1050/3",
		"a full tank after a top-up":    "1000/5 1050/60",
		"a sound fill after an odd one": "1000/40 1200/4.5,110 1500/40",
		"another tank":                  "1000/40 1500/40,lpg,30",
		"rapid charging":                "1000/40,electric,3 1200/40,electric,3 1400/50,electric,42",
	} {
		expect(t, name, notesOnLast(monthly(audi, fills), inKm), nil)
	}
}

func TestInflationIsNoOddity(t *testing.T) {
	fills := monthly(audi, "1000/40 1500/40 90000/40,280")
	expect(t, "a month later", len(notesOnLast(fills, inKm)), 1)
	fills[2].ReportedAt = "2031-01-01"
	expect(t, "six years later", notesOnLast(fills, inKm), nil)
}
