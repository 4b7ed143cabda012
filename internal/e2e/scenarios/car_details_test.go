package scenarios

import (
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

const vin = "WF0KXXGCBKHA12345"

func TestItTakes5W30AndTheVINIs(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		addCar(c, "Ford", "Focus", 84000)
		c.Want("ok", "update_car", args{"note": "5W-30, 2.3 bar", "vin": vin}, vin)
		testkit.Equal(t, c.Cars()[0].CarDetails, models.CarDetails{VIN: vin, Note: "5W-30, 2.3 bar"})

		// Another VIN is another car, however alike the two are.
		c.Want("added", "add_car", args{"brand": "Ford", "model": "Focus", "mileage": 84000, "vin": "OTHER"})
	})
}

func TestANewCarTakesFueliosVINAndDescription(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		for i, description := range []string{"5W-30\n2.3 bar", strings.Repeat("long ", 500)} {
			model := []string{"Focus", "Fiesta"}[i]
			backup := `"## Vehicle"
"Name","Description","DistUnit","FuelUnit","ImportCSVDateFormat","VIN","Make","Model"
"` + model + `","` + description + `","0","0","yyyy-MM-dd","` + vin + `","Ford","` + model + `"
"## Log"
"Data","Odo (km)","Fuel (litres)","Full","Price (optional)"
"2025-03-01","1000","40","1","60"
`
			c.Want("imported", "import_expenses", args{"text": backup, "model": model, "apply": true})
			car := c.Cars()[0]
			testkit.Equal(t, car.VIN, vin)
			testkit.Contains(t, string(car.Note), description[:13])
		}
	})
}
