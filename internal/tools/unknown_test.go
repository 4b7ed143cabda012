package tools

import (
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/toolkit"
)

func TestWhichUnknownArgumentsChangeTheMeaningOfFigures(t *testing.T) {
	account := models.Settings{Currency: "uah", DistanceUnits: models.Kilometers}
	for want, arguments := range map[bool][][2]string{
		true: {
			{"currency", "EUR"}, {"currency", "978"}, {"currency_code", "pln"}, {"costCurrency", "$"},
			{"totalCostEUR", "68"}, {"rate", "45.2"}, {"unit", "us_gal"}, {"volumeUnit", "kWh"}, {"units", "miles"},
			{"inMiles", "true"}, {"priceInCents", "true"}, {"gallons", "11"}, {"usGallons", "11"},
			{"pricePerGallon", "3.45"}, {"kWh", "48"}, {"miles", "500"}, {"paidIn", "EUR"}, {"валюта", "eur"},
			{"costcurrency", "CHF"}, {"uom", "gal"}, {"odometerunit", "mi"}, {"costPer100miles", "9"},
		},
		false: {
			{"currency", "uah"}, {"currency", " UAH "}, {"unit", "L"}, {"unit", "litres"}, {"distanceUnit", "km"},
			{"exchangeRate", "1"}, {"inMiles", "false"}, {"tripKm", "500"}, {"unitPrice", "56.9"},
			{"batteryKwh", "60"}, {"station", "OKKO"}, {"vatRate", "20"}, {"currency", "₴"}, {"units", "metric"},
			{"paidIn", "UAH"},
		},
	} {
		for _, argument := range arguments {
			unit, namesUnit := unitOf(toolkit.Unknown{Name: argument[0], Value: argument[1]})
			if got := namesUnit && !account.Uses(unit); got != want {
				t.Errorf("%s=%s: refused is %t", argument[0], argument[1], got)
			}
		}
	}
}
