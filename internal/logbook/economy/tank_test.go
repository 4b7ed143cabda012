package economy_test

import (
	"slices"
	"strings"
	"testing"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
)

func TestFullToFull(t *testing.T) {
	for _, test := range []struct {
		name, fills  string
		fillsToFull  bool
		method       models.FuelMethod
		want, margin float64
	}{
		{"two full tanks", "1000/40,F 1600/42,F", false, models.FullToFull, 7, 0.35},
		{"ends on a partial fill", "1000/40,F 1600/42,F 1900/10,P", false, models.FullToFull, 7, 0.35},
		{"starts on one", "700/15,P 1000/40,F 1600/42,F", false, models.FullToFull, 7, 0.35},
		{"a declared miss", "1000/40,F 1600/42,F 2400/30,M 3000/42,F", false, models.FullToFull, 7, 0.18},
		{"no reading", "1000/40,F 0/20,P 1800/36,F", false, models.FullToFull, 7, 0.25},
		{"a full fill without a reading", "1000/40,F 0/20,F 1800/36,F", false, models.FullToFull, 7, 0.25},
		{"AdBlue", "1000/50,F,diesel 1500/10,adblue 1800/48,F,diesel", false, models.FullToFull, 6, 0.31},
		{"LPG and petrol at one stop", "1000/40,F,lpg 1450/45,F,lpg 1450/15,petrol", false, models.FullToFull, 10, 0.5},
		{"diesel and no fuel are one tank", "1000/40,F 1600/42,F,diesel", false, models.FullToFull, 7, 0.35},
		{"an unmarked history", "1000/40 1600/42 2200/42", true, models.FullToFull, 7, 0.18},
		{"partial overrules the car", "1000/40 1600/42 1900/10,P", true, models.FullToFull, 7, 0.35},
		{"spans cover half", "1000/40,F 1600/42,F 2200/30", false, models.FullToFull, 7, 0.35},
		{"spans cover less", "1000/40,F 1600/42,F 2250/33", false, models.Estimate, 6, 3.36},
		{"an estimate after a miss", "1000/40 1600/42 2400/30,M 3000/42", false, models.Estimate, 7, 3.5},
		{"an estimate without a reading", "1000/40 0/20 1800/36", false, models.Estimate, 7, 5},
	} {
		t.Run(test.name, func(t *testing.T) {
			car := audi
			car.FillsToFull = test.fillsToFull
			for _, fills := range [][]models.Expense{monthly(car, test.fills), oneDay(car, test.fills)} {
				report := economy.Report([]models.Car{car}, fills, inKm, models.ReportOptions{GroupBy: models.ByYear})
				got := report.Cars[0]
				expect(t, "method", got.Method, test.method)
				expect(t, "figure", []float64{got.LitersPer100Km, got.MarginPer100Km}, []float64{test.want, test.margin})
				_, named := noteOf[economy.MissedFills](report.Notes[car.ID])
				if declared := strings.Contains(test.fills, ",M"); named != declared || !declared && report.Notes[car.ID] != nil {
					t.Errorf("the notes are %v", report.Notes[car.ID])
				}
			}
		})
	}
}

func TestAPeriodHasTheSpansThatEndInIt(t *testing.T) {
	fills := monthly(audi, "1000/40,F 1300/20,P 1600/22,F")
	car := reportOf(fills, noOptions).Cars[0]
	expect(t, "February", car.Periods[1].Figures, models.Figures{Fills: 1, Liters: 20, TotalCost: 40, AveragePrice: 2})
	expect(t, "March", car.Periods[2].LitersPer100Km, 7)
	span := models.Span{Date: "2025-03-10", Fuel: models.Petrol, Distance: 600, Quantity: 42, Per100Km: 7}
	expect(t, "spans", car.Tanks, []models.Span{span})

	early := reportOf(fills, models.ReportOptions{Dates: models.DateRange{To: "2025-02-28"}})
	expect(t, "spans until February", early.Cars[0].Tanks, []models.Span{})
	expectNotes(t, early.Notes[audi.ID], economy.NoSpanInDates)
}

func TestTheLatestSpansAreListed(t *testing.T) {
	car := audi
	car.FillsToFull = true
	fills := spread(car, 40, 400, steady)
	spans := economy.Report([]models.Car{car}, fills, inKm, noOptions).Cars[0].Tanks
	expect(t, "count", len(spans), 24)
	expect(t, "first", spans[0].Date, fills[16].ReportedAt)
	expect(t, "last", spans[23].Date, fills[39].ReportedAt)
}

func TestCostsCoverEveryTank(t *testing.T) {
	for _, test := range []struct {
		name, fills string
		want        models.Figures
		trip        float64
	}{
		{
			"electric, and a free charge", "1000/30,F,electric,9 1300/48,F,electric,0",
			models.Figures{Fills: 2, TotalCost: 9, Distance: 300},
			4.8,
		},
		{
			"electric at home and on the road", "1000/40,F,electric,4 1250/40,F,electric,4 1500/40,F,electric,28",
			models.Figures{Fills: 3, TotalCost: 36, Distance: 500, CostPerDistance: 0.064},
			4.8,
		},
		{
			"two fuels at both stops", "1000/40,F,lpg,40 1000/20 1500/50,F,lpg,50 1500/10",
			models.Figures{
				Fills: 4, Liters: 90, TotalCost: 150, AveragePrice: 1,
				Distance: 500, LitersPer100Km: 10, MarginPer100Km: 0.5, CostPerDistance: 0.14,
			},
			14,
		},
		{
			"converted to LPG", "1000/40,F 1500/40,F 2000/40,F 2400/40,F,lpg,30 2800/40,F,lpg,30",
			models.Figures{
				Fills: 5, Liters: 120, TotalCost: 300, AveragePrice: 2,
				Distance: 1400, LitersPer100Km: 8, MarginPer100Km: 0.2, CostPerDistance: 0.136,
			},
			7.5,
		},
		{
			"converted long ago", "1000/40,F 1500/40,F 1900/40,F,lpg,30 2300/40,F,lpg,30 2700/40,F,lpg,30",
			models.Figures{
				Fills: 5, Liters: 120, TotalCost: 250, AveragePrice: 0.75,
				Distance: 1300, LitersPer100Km: 10, MarginPer100Km: 0.25, CostPerDistance: 0.108,
			},
			7.5,
		},
		{
			"AdBlue", "1000/50,F 1500/10,adblue,8 1800/48,F",
			models.Figures{
				Fills: 3, Liters: 98, TotalCost: 204, AveragePrice: 2,
				Distance: 800, LitersPer100Km: 6, MarginPer100Km: 0.31, CostPerDistance: 0.13,
			},
			13,
		},
		{
			"a plug-in hybrid that took petrol once", "1000/10,F,electric,2 1100/10,F,electric,2 1150/4 1200/10,F,electric,2",
			models.Figures{Fills: 4, Liters: 4, TotalCost: 14, AveragePrice: 2, Distance: 200, CostPerDistance: 0.06},
			6,
		},
		{
			"a free fill has no price", "1000/40,F 1500/40,F 2000/40,F,0",
			models.Figures{
				Fills: 3, Liters: 120, TotalCost: 160, AveragePrice: 2,
				Distance: 1000, LitersPer100Km: 8, MarginPer100Km: 0.2, CostPerDistance: 0.08,
			},
			16,
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			car := reportOf(monthly(audi, test.fills), models.ReportOptions{TripDistance: 100}).Cars[0]
			expect(t, "figures", car.Figures, test.want)
			expect(t, "100 km", car.TripCost, test.trip)
		})
	}
}

func TestTheTotalKeepsLitresApart(t *testing.T) {
	fills := slices.Concat(
		monthly(audi, "1000/50,F,diesel 1500/10,adblue 1800/48,F,diesel"),
		monthly(bmw, "1000/30,F,electric,9 1200/32,F,electric,8"),
	)
	report := economy.Report([]models.Car{audi, bmw}, fills, inKm, noOptions)
	expect(t, "total", report.Total, models.Figures{
		Fills: 5, Liters: 98, TotalCost: 233, AveragePrice: 2,
		Distance: 1000, LitersPer100Km: 6, MarginPer100Km: 0.31, CostPerDistance: 0.124,
	})
	expect(t, "fuels", slices.Concat(report.Cars[0].Fuels, report.Cars[1].Fuels), []models.FuelFigures{
		{
			Fuel: models.Diesel, Unit: models.Liter, Fills: 2, Quantity: 98, TotalCost: 196,
			Per100Km: 6, MarginPer100Km: 0.31, Method: models.FullToFull, LatestPrice: 2,
		},
		{
			Fuel: models.AdBlue, Unit: models.Liter, Fills: 1, Quantity: 10, TotalCost: 20,
			Method: models.Estimate, LatestPrice: 2,
		},
		{
			Fuel: models.Electric, Unit: models.KilowattHour, Fills: 2, Quantity: 62, TotalCost: 17,
			Per100Km: 16, MarginPer100Km: 0.8, Method: models.FullToFull, LatestPrice: 0.274,
		},
	})
}
