package cli

import (
	"strings"
	"testing"

	"qauto-mcp/internal/models"
)

func TestFuelTableUsesTheAccountsUnits(t *testing.T) {
	report := models.FuelReport{
		Settings: models.Settings{
			Currency: "usd", DistanceUnits: models.Miles, VolumeUnit: models.VolumeUnit(models.USGallon),
		},
		Cars: []models.CarReport{{
			ReportedCar: models.ReportedCar{Car: "Ford Escape", CarDetails: models.CarDetails{Nickname: "Blue"}},
			Figures: models.Figures{
				Fills: 4, Liters: 90.85, TotalCost: 95, AveragePrice: 0.911,
				Distance: 300, LitersPer100Km: 9.41, MarginPer100Km: 0.47,
			},
			Fuels: []models.FuelFigures{
				{Fuel: models.Petrol, Fills: 2, Quantity: 90.85, TotalCost: 82.8},
				{Fuel: models.Electric, Fills: 2, Quantity: 60, TotalCost: 12.2, Per100Km: 10, MarginPer100Km: 0.5},
			},
		}, {
			ReportedCar: models.ReportedCar{CarID: 2, Car: "Leaf"},
			Fuels:       []models.FuelFigures{{Fuel: models.Electric}},
			Periods: []models.Period{
				{
					Period: "2025-01", Fuel: models.Electric, Quantity: 30, Per100Km: 20,
					Figures: models.Figures{Fills: 1, AveragePrice: 0.2, MarginPer100Km: 1},
				},
			},
		}},
	}
	var out strings.Builder
	if err := printFuelTable(&out, report); err != nil {
		t.Fatal(err)
	}
	want := "Fills US gal USD USD/US gal mi mpg US USD/mi " +
		`Ford Escape "Blue" 4 24.00 95.00 3.449 300 25.00 ± 1.25 - ` +
		"petrol 2 24.00 US gal 82.80 - " +
		"electricity 2 60.00 kWh 12.20 16.09 ± 0.80 kWh/100 mi " +
		"Leaf 0 - 0.00 - - - - electricity 0 0.00 kWh 0.00 - " +
		"2025-01 1 30.00 kWh 0.00 0.200 - 32.19 ± 1.61 kWh/100 mi - " +
		"All cars 0 - 0.00 - - - -"
	if got := strings.Join(strings.Fields(out.String()), " "); got != want {
		t.Errorf("got\n%s\nwant the words\n%s", &out, want)
	}
}
