package wording_test

import (
	"slices"
	"testing"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit/sample"
	"qauto-mcp/internal/wording"
)

func costReportOf(fills []models.Expense, costs []models.Cost, cars ...models.Car) (models.CostReport, string) {
	return wording.CostReport(economy.ReportCosts(cars, fills, costs, sample.InKm, models.ReportOptions{}))
}

func TestCostReportOfOneCar(t *testing.T) {
	car := sample.Audi
	data, summary := costReportOf(sample.Monthly(car, "1000/40 1500/40 2000/40"), []models.Cost{
		sample.Cost(car, "2025-04-02", models.Service, 100, 2600),
		sample.Cost(car, "2024-02-20", models.Insurance, 300, 0),
		sample.Cost(car, "2025-01-02", models.Purchase, 9000, 600),
	}, car)
	const note = "The rate leaves out 300.00 EUR paid long before or after the readings."
	expectReportText(t, data.Cars[0].Note, note)
	expectReportText(t, summary, "Audi TT costs 0.210 EUR/km all in, over 2000 km. Spent: 640.00 EUR "+
		"(fuel 240.00, insurance 300.00 and service 100.00). "+note+" Its purchase, 9000.00 EUR, is not counted. "+
		"The dearest month was 2024-02, at 300.00 EUR. For Audi TT the distance is still short")
}

func TestCostSummaryOfTwoCars(t *testing.T) {
	const long = "1000/40 11000/40"
	for _, test := range []struct {
		fills      string
		insurance  models.Amount
		start, has string
	}{
		{long, 3000, "Audi TT is cheapest to keep: 0.108 EUR/km all in, against 0.308 EUR/km for BMW X5, from", "Both cars"},
		{long, 1020, "Audi TT looks cheapest to keep", "cannot tell them apart"},
		{"1000/40 2500/40", 1000, "Audi TT looks cheapest to keep", "For BMW X5 the distance is still short"},
		{"", 3000, "Audi TT costs 0.108 EUR/km all in", "4160.00 EUR, or 0.108 EUR/km without BMW X5."},
	} {
		fills := slices.Concat(sample.Monthly(sample.Audi, long), sample.Monthly(sample.BMW, test.fills))
		costs := []models.Cost{
			sample.Cost(sample.Audi, "2025-01-20", models.Insurance, 1000, 0),
			sample.Cost(sample.BMW, "2025-01-20", models.Insurance, test.insurance, 0),
		}
		_, summary := costReportOf(fills, costs, sample.Audi, sample.BMW)
		expectReportText(t, summary, test.start, test.has)
	}
}
