package wording_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"testing"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit/sample"
	"qauto-mcp/internal/wording"
)

// declaredEconomyNotes reads the source, so that a new kind of note is tested without being listed here.
func declaredEconomyNotes(t *testing.T) (types, remarks []string) {
	file, err := parser.ParseFile(token.NewFileSet(), "../logbook/economy/notes.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Name.Name == "isNote" {
				types = append(types, node.Recv.List[0].Type.(*ast.Ident).Name)
			}
		case *ast.ValueSpec:
			remarks = append(remarks, node.Names[0].Name)
		}
	}
	if len(types) == 0 || len(remarks) == 0 {
		t.Fatal("found no notes")
	}
	return types, remarks
}

func TestEveryEconomyNoteHasWords(t *testing.T) {
	examples := map[string]economy.Note{}
	for _, note := range []economy.Note{
		economy.NoFills, economy.TankConsumption{}, economy.OddPrice{}, economy.OddAmount{},
		economy.RunsBackwards{}, economy.StandsStill{}, economy.OddFills{}, economy.SuspectedGaps{},
		economy.ThinPeriods{}, economy.Trend{}, economy.TripCosts{}, economy.CheapestToRun{},
		economy.PaidOutside{}, economy.MissedFills{}, economy.CheapestStations{}, economy.CheapestToKeep{},
		economy.StaleLog{},
	} {
		examples[reflect.TypeOf(note).Name()] = note
	}
	types, remarks := declaredEconomyNotes(t)
	for _, name := range remarks {
		examples[name] = economy.Remark(name)
	}
	for _, name := range append(types, remarks...) {
		if wording.FillNote(examples[name], sample.InKm) == "" {
			t.Errorf("economy.%s has no words, or no example in this test", name)
		}
	}
}

func TestEconomyNotes(t *testing.T) {
	oil := economy.Fill{ID: 2, Date: "2025-02-10", Mileage: 1200, Quantity: 4.5, Cost: 110}
	earlier := economy.Fill{ID: 1, Date: "2025-01-10", Mileage: 1500}
	for _, test := range []struct {
		note     economy.Note
		settings models.Settings
		want     string
	}{
		{economy.TankConsumption{Per100Km: 7, Distance: 600}, sample.InKm, "This tank: 7.00 L/100 km over 600 km."},
		{
			economy.TankConsumption{Per100Km: 9.4086, Distance: 300, TooFar: true}, sample.InGallons,
			"This tank: 25.00 mpg US over 300 mi. That is unusually far on this much fuel, so a fill may be missing.",
		},
		{
			economy.OddPrice{Fill: oil, Price: 110 / 4.5, Usual: 2, Cause: economy.PriceInCents}, sample.InKm,
			"The price looks wrong: 4.5 L for 110.00 EUR is 24.44 EUR/L, and the usual price is 2.00 EUR/L. " +
				"The price may be in cents.",
		},
		{
			economy.RunsBackwards{Steps: []economy.Step{{From: earlier, To: oil}}}, sample.InKm,
			"The odometer runs backwards at fill 2 (2025-02-10, reading 1200) after fill 1 (2025-01-10, reading 1500). " +
				"Readings that do not fit are not used until they are corrected.",
		},
		{
			economy.SuspectedGaps{Count: 333, Listed: make([]models.Gap, 10), Fuel: "electric", Per100KmWithout: 17.84},
			sample.InKm,
			"A fill may be missing in 333 stretches (the latest 10 are listed), which would make the car look " +
				"cheaper to run than it is; without them the figure is 17.84 kWh/100 km.",
		},
		{
			economy.ThinPeriods{Periods: []string{"2021", "2022", "2023", "2024", "2025"}}, sample.InKm,
			"Too little is logged for a figure in 2021, 2022, 2023 and 2 more.",
		},
		{
			economy.Trend{
				Earlier: economy.TrendPart{Dates: models.DateRange{From: "2024-01-01"}, Per100Km: 8, Margin: 0.17},
				Later:   economy.TrendPart{Dates: models.DateRange{From: "2025-01-01"}, Per100Km: 11.04, Margin: 1.2},
			},
			sample.InKm, "It is getting worse: 8.00 ± 0.17 L/100 km from 2024-01-01, then 11.0 ± 1.2 L/100 km from 2025-01-01.",
		},
	} {
		if got := wording.FillNote(test.note, test.settings); got != test.want {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}
