package economy_test

import (
	"strings"
	"testing"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
)

func TestTankNote(t *testing.T) {
	const tooMuch = " That is too much fuel for this distance: check the reading and the amount, and whether the tank was really full last time."
	for _, test := range []struct {
		name, fills string
		settings    models.Settings
		want        string
	}{
		{"a span", "1000/40,F 1600/42,F", inKm, "This tank: 7.00 L/100 km over 600 km."},
		{"with a partial fill", "1000/40,F 0/20,P 1800/36,F", inKm, "This tank: 7.00 L/100 km over 800 km."},
		{"with another tank", "1000/40,F,lpg 1200/15,F 1450/45,F,lpg", inKm, "This tank: 10.00 L/100 km over 450 km."},
		{"gallons", "1000/40,F 1300/45.425,F", inGallons, "This tank: 25.00 mpg US over 300 mi."},
		{"electric", "1000/30,F,electric 1300/48,F,electric,0", inKm, "This tank: 16.00 kWh/100 km over 300 km."},
		{"too far", "1000/40,F 1500/40,F 2000/40,F 3000/40,F", inKm, "This tank: 4.00 L/100 km over 1000 km. That is unusually far on this much fuel, so a fill may be missing."},
		{"too near", "1000/40,F 1600/42,F 1700/42,F", inKm, "This tank: 42.00 L/100 km over 100 km." + tooMuch},
		{"too near for any car", "1000/40,F 1010/42,F", inKm, "This tank: 420.00 L/100 km over 10 km." + tooMuch},
		{"a top-up to the brim", "1000/40,F 1600/42,F 1610/2,F", inKm, "This tank: 20.00 L/100 km over 10 km."},
		{"a lorry", "1000/400,F 1800/440,F", inKm, "This tank: 55.00 L/100 km over 800 km."},
		{"the second tank alone", "1000/10,F 1400/40,lpg 1800/40,lpg 2000/10,F 2200/16,F", inKm, "This tank: 8.00 L/100 km over 200 km."},
		{"the first", "700/15 1000/40,F", inKm, "This full tank starts the count: the next one will give the consumption."},
		{"missed", "1000/40,F 2400/30,M", inKm, "A fill was missed, so this tank has no consumption; the count starts again here."},
		{"no reading", "1000/40,F 0/30,F", inKm, "Without a usable odometer reading, this fuel counts towards the next full tank."},
		{"partial", "1000/40,F 1600/42,P", inKm, ""},
		{"unmarked", "1000/40,F 1600/42", inKm, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			for _, fills := range [][]models.Expense{monthly(audi, test.fills), oneDay(audi, test.fills)} {
				last := len(fills) - 1
				fills[last].ID = 0
				expect(t, "note", economy.TankNote(audi, fills[:last], fills[last], test.settings), test.want)
			}
		})
	}
}

func TestTankNoteInTheMiddleOfALongLog(t *testing.T) {
	car := audi
	car.FillsToFull = true
	others := spread(car, 1000, 9000, steady)
	fill := others[600]
	fill.ID, fill.Mileage, fill.Liters = 5000, fill.Mileage+100, 9
	expect(t, "note", economy.TankNote(car, others, fill, inKm), "This tank: 9.00 L/100 km over 100 km.")
	expect(t, "the caller's log", others, spread(car, 1000, 9000, steady))
}

func TestOddities(t *testing.T) {
	for _, test := range []struct {
		name, fills string
		want        []string
	}{
		{"oil", "1000/40 1200/4.5,110", []string{"4.5 L for 110.00 EUR is 24.44 EUR/L, and the usual price is 2.00 EUR/L", "oil"}},
		{"cents", "1000/40 1500/40 2000/40,8000", []string{"cents"}},
		{"swapped", "1000/40 1500/80,40", []string{"swapped"}},
		{"a digit too many in the cost", "1000/40 1500/40,800", []string{"cost may have a digit too many"}},
		{"a digit too few in the cost", "1000/40 1500/40,8", []string{"cost may lack a digit"}},
		{"a digit too many in the litres", "1000/40 1500/420", []string{"420 L, and this car usually takes up to 40 L"}},
		{"electricity in cents", "1000/40,electric,12 1200/40,electric,1200", []string{"cents"}},
		{"the first fill", "1000/4.5,110", nil},
		{"free", "1000/40 1500/40,0", nil},
		{"after a free one", "1000/40,0 1500/40", nil},
		{"a top-up", "1000/40 1050/3", nil},
		{"a full tank after a top-up", "1000/5 1050/60", nil},
		{"a sound fill after an odd one", "1000/40 1200/4.5,110 1500/40", nil},
		{"another tank", "1000/40 1500/40,lpg,30", nil},
		{"rapid charging", "1000/40,electric,3 1200/40,electric,3 1400/50,electric,42", nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			fills := monthly(audi, test.fills)
			last := len(fills) - 1
			warnings := economy.Oddities(audi, fills[:last], fills[last], inKm)
			expect(t, "warnings", len(warnings), min(1, len(test.want)))
			expectText(t, strings.Join(warnings, " "), test.want...)
		})
	}
}

func TestInflationIsNoOddity(t *testing.T) {
	fills := monthly(audi, "1000/40 1500/40 90000/40,280")
	expect(t, "a month later", len(economy.Oddities(audi, fills[:2], fills[2], inKm)), 1)
	fills[2].ReportedAt = "2031-01-01"
	expect(t, "six years later", economy.Oddities(audi, fills[:2], fills[2], inKm), nil)
}
