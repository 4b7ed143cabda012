package page

import (
	"strings"
	"testing"

	"qauto-mcp/internal/models"
)

func TestReadingsAreThinnedByTheShortestPeriodThatFits(t *testing.T) {
	for _, test := range []struct {
		days, perDay int
		period       string
		shown        int
	}{
		{120, 1, "", 120},
		{100, 2, "day", 101},
		{365, 1, "month", 13},
		{20 * 365, 1, "quarter", 81},
		{40 * 365, 1, "year", 41},
	} {
		var moments []models.Moment
		for i := range test.days * test.perDay {
			day := models.Date("1981-01-01").AddDays(i / test.perDay)
			moments = append(moments, models.Moment{Date: day, Mileage: models.Mileage(1 + i)})
		}
		got := ReadingsOf(moments)
		if got.Period != test.period || len(got.Shown) != test.shown || got.Logged != len(moments) {
			t.Errorf("%+v: got %d of %d, by %q", test, len(got.Shown), got.Logged, got.Period)
		}
		if got.Shown[0] != moments[0] || got.Shown[len(got.Shown)-1] != moments[len(moments)-1] {
			t.Errorf("%+v: the first or the last reading is gone", test)
		}
	}
}

func TestChartPlacesReadingsByTime(t *testing.T) {
	work := models.Moment{Date: "2025-01-03", Mileage: 1200}
	moments := []models.Moment{{Date: "2025-01-11", Mileage: 1390}, {Date: "2025-01-01", Mileage: 1000}, work}
	got := newChart(History{Readings: ReadingsOf(moments), Work: []Work{{Moment: work}, {Title: "No reading"}}})
	if got.Line != "M0.0 100.0L20.0 50.0L100.0 2.5" || got.Dots != "M20.0 50.0h0" || len(got.Levels) != 5 {
		t.Errorf("got %+v", got)
	}
}

func TestChartOfACarThatStoodStill(t *testing.T) {
	moments := []models.Moment{{Date: "2025-01-01", Mileage: 1000}, {Date: "2025-06-01", Mileage: 1000}}
	if got := newChart(History{Readings: ReadingsOf(moments)}); got.Line != "M0.0 100.0L100.0 100.0" {
		t.Errorf("got %+v", got)
	}
	if got := newChart(History{Readings: ReadingsOf(moments[:1])}); got != nil {
		t.Errorf("one reading gives %+v", got)
	}
}

func TestHistoryKeepsTextAsText(t *testing.T) {
	const markup = "</title><b>"
	document, err := History{Car: markup, Plate: markup, Work: []Work{{Title: markup, Place: markup}}}.HTML()
	if err != nil || strings.Contains(string(document), "<b>") || strings.Count(string(document), "&lt;b&gt;") != 5 {
		t.Errorf("got %s, %v", document, err)
	}
}
