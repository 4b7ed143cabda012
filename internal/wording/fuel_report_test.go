package wording_test

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit/sample"
	"qauto-mcp/internal/wording"
)

// expectReportText checks how a summary starts, and what else it has.
func expectReportText(t *testing.T, text, start string, parts ...string) {
	t.Helper()
	if !strings.HasPrefix(text, start) {
		t.Errorf("%q\ndoes not start with %q", text, start)
	}
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q\nlacks %q", text, part)
		}
	}
}

func fuelReportOf(
	fills []models.Expense, settings models.Settings, trip models.TripDistance, cars ...models.Car,
) (models.FuelReport, string) {
	return wording.FuelReport(economy.Report(cars, fills, settings, models.ReportOptions{TripDistance: trip}))
}

func TestFuelReportOfOneCar(t *testing.T) {
	fills := sample.Monthly(sample.Audi, "100/40 500/40 900/40")
	data, summary := fuelReportOf(fills, sample.InMiles, 100, sample.Audi)
	const want = "The trip will cost about 20 ± 10 USD in Audi TT at 2.00 USD/L. " +
		"Audi TT uses an estimated 45 mpg UK (from 30 to 91) over 800 mi, at 0.20 USD/mi. " +
		"Logged: 3 fills, 120 L for 240.00 USD. No change can be told within the margins. " +
		"Marking which fills were full tanks would make the estimate exact."
	if summary != want {
		t.Errorf("got  %s\nwant %s", summary, want)
	}
	// It is no warning, so the summary leaves it out.
	expectReportText(t, data.Cars[0].Note, "Too little is logged for a figure in 2025-01.")
}

func TestFuelSummaryAnswersFirstInTheAccountsUnits(t *testing.T) {
	const uses, trip = "Audi TT uses ", "The trip will cost about "
	km, miles, gallons := sample.InKm, sample.InMiles, sample.InGallons
	for _, test := range []struct {
		fills      string
		settings   models.Settings
		trip       models.TripDistance
		start, has string
	}{
		{"", km, 0, "Audi TT: No fills are logged yet.", ""},
		{"100/40", km, 50, "Audi TT: 1 fill, 40 L for 80.00 EUR. Consumption is unknown:", ""},
		{"1000/40,F 1600/42,F", km, 0, uses + "7.00 ± 0.35 L/100 km (full tank to full tank) over 600 km", ""},
		{"1000/40 1600/42 1620/4", km, 0, uses + "an estimated 7.4 ± 6.8 L/100 km", ""},
		{"1000/40,F,2320 1600/42,F,2436", km, 540, trip + "2190 ± 330 EUR in Audi TT at 58.00 EUR/L.", ""},
		{"1000/40 1500/40 3000/40 3500/40", km, 100, trip + "16.0 ± 8.0 EUR", "may be missing"},
		{"1000/45.425,F,41.4 1300/45.425,F,41.4", gallons, 100, trip + "13.8 ± 2.1 USD", "at 3.45 USD/US gal"},
		{"1000/45.425,F 1300/45.425,F", gallons, 0, uses + "25.0 ± 1.2 mpg US", "24 US gal"},
		{"100/40 500/40", miles, 0, uses + "an estimated 45 mpg UK (at least 23)", "80 L"},
		{"100/40,F 500/40,F", miles, 0, uses + "45.5 ± 2.3 mpg UK", "80 L"},
		{"1000/30,F,electric 1300/48,F,electric,12", gallons, 0, uses + "16.00 ± 0.80 kWh/100 mi", "78 kWh"},
		{"1000/40,F,lpg 1450/45,F,lpg 1450/15", km, 0, uses + "10.00 ± 0.50 L/100 km of LPG", "driven on either"},
		{"1000/40,F,lpg,40 1200/10 1500/50,F,lpg,50", km, 100, trip, "at 1.00 EUR/L of LPG and 2.00 EUR/L of petrol."},
		{"1000/40 1500/40 2000/40 2400/40,lpg,30 2800/40,lpg,30", km, 100, trip, "TT at 0.75 EUR/L of LPG."},
		{"1000/40 1500/30,lpg 2000/20,electric", km, 0, "Audi", "40 L of petrol, 30 L of LPG and 20 kWh of electricity"},
		{"1000/50,F 1500/10,adblue 1800/48,F", km, 0, uses + "6.00 ± 0.31 L/100 km (full", "98 L and 10 L of AdBlue"},
	} {
		_, summary := fuelReportOf(sample.Monthly(sample.Audi, test.fills), test.settings, test.trip, sample.Audi)
		expectReportText(t, summary, test.start, test.has)
	}
}

func TestFuelSummaryOfTwoCars(t *testing.T) {
	_, summary := fuelReportOf(nil, sample.InKm, 0)
	expectReportText(t, summary, "The garage has no cars yet")
	_, summary = fuelReportOf(nil, sample.InKm, 0, sample.Audi, sample.BMW)
	expectReportText(t, summary, "None of the 2 cars has a fill")

	for perTank, want := range map[int]string{
		700: "BMW X5 is cheapest to run: 3.35 EUR/km for fuel, against 4.69 EUR/km for Audi TT, from",
		510: "BMW X5 looks cheapest to run: 4.60 EUR/km for fuel, against 4.69 EUR/km for Audi TT",
	} {
		fills := sample.Spread(sample.BMW, 40, 300, func(int) int { return perTank })
		fills = append(fills, sample.Spread(sample.Audi, 40, 300, sample.Steady)...)
		_, summary = fuelReportOf(fills, sample.InKm, 0, sample.Audi, sample.BMW)
		expectReportText(t, summary, want, "Both cars: 80 fills")
	}
}

func TestCarNames(t *testing.T) {
	got := wording.CarNames([]models.ReportedCar{
		{CarID: 1, Car: "Audi TT"},
		{CarID: 2, Car: "Audi TT", CarDetails: models.CarDetails{SoldOn: "2025-01-01"}},
		{CarID: 3, Car: "Audi TT", CarDetails: models.CarDetails{Nickname: "Blue"}},
	})
	want := map[models.ID]string{1: "Audi TT (id 1)", 2: "Audi TT (id 2) (sold)", 3: `Audi TT "Blue"`}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFuelSummaryOfAFullGarageIsShort(t *testing.T) {
	var cars []models.Car
	var fills []models.Expense
	for i := range models.MaxCars {
		car := models.Car{ID: models.ID(1001 + i), Brand: strings.Repeat("B", 60), Model: strings.Repeat("M", 60)}
		log := sample.Spread(car, 100, 730, sample.Changing(500, 400+i%2*250))
		log[70].Mileage = 5
		cars, fills = append(cars, car), append(fills, log...)
	}
	_, summary := fuelReportOf(fills, sample.InKm, 540, cars...)
	expectReportText(t, summary, "The trip will cost from",
		"cheapest", "Getting worse:", "Getting better:", "and 22 more; each car's note", "All 25 cars: 2500 fills")
	if len(summary) > 2500 {
		t.Errorf("%d bytes, even with the longest names:\n%s", len(summary), summary)
	}
}

func TestADefaultFuelReportIsSmall(t *testing.T) {
	gappy := func(i int) int { return 500 + i%3/2*1100 }
	faulty := func(i int) int { return []int{700, 500, 0, 500, 1600, 500, -100}[i%7] }
	for _, years := range []int{2, 3, 25} {
		for name, drive := range map[string]func(int) int{"steady": sample.Steady, "gappy": gappy, "faulty": faulty} {
			data, summary := fuelReportOf(sample.Spread(sample.Audi, 1000, years*365, drive), sample.InKm, 540, sample.Audi)
			reply, err := json.Marshal(map[string]any{"status": "ok", "message": summary, "account": "local", "data": data})
			if err != nil || len(reply) >= 8000 {
				t.Errorf("%s over %d years: %d bytes, error %v", name, years, len(reply), err)
			}
		}
	}
}
