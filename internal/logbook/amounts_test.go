package logbook

import (
	"encoding/json"
	"testing"

	"qauto-mcp/internal/models"
)

func fromJSON[T any](t *testing.T, text string) (value T) {
	if err := json.Unmarshal([]byte("{"+text+"}"), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestWhatAUserSaysOfAFill(t *testing.T) {
	const (
		plain    = `"id":1,"liters":40,"totalCost":2000,"full":true,"station":"OKKO"`
		gallons  = `"id":1,"liters":37.854,"totalCost":35,"quantity":10,"unit":"us_gal","unitPrice":3.5`
		charge   = `"id":1,"totalCost":0,"fuel":"electric","quantity":48,"unit":"kwh"`
		foreign  = `"id":1,"liters":40,"totalCost":3073.6,"paid":68,"currency":"eur","rate":45.2`
		american = `"volumeUnit":"us_gal"`
		electric = `"fuel":"electric"`
		refused  = ""
	)
	for _, test := range []struct{ stored, car, account, said, want string }{
		// Any two of the three amounts give the third.
		{"", "", "", `"liters":41.3,"totalCost":2350`, `"liters":41.3,"totalCost":2350`},
		{"", "", "", `"liters":41.3,"pricePerLiter":56.9`, `"liters":41.3,"totalCost":2349.97`},
		{"", "", "", `"totalCost":1000,"pricePerLiter":57.99`, `"liters":17.24,"totalCost":1000`},
		{"", "", "", `"liters":41.3,"totalCost":2350,"pricePerLiter":56.9`, `"liters":41.3,"totalCost":2350`},
		{"", "", "", `"liters":41.12345,"totalCost":60.00049`, `"liters":41.123,"totalCost":60`},
		{"", "", "", `"liters":41.3,"totalCost":2350,"pricePerLiter":46.9`, refused},
		{"", "", "", `"liters":41.3`, refused},
		{"", "", "", `"totalCost":0,"pricePerLiter":50`, refused},

		{"", "", "", `"quantity":40,"unitPrice":50`, `"liters":40,"totalCost":2000`},
		{"", "", american, `"quantity":11.2,"unitPrice":3.45`, `"liters":42.397,"totalCost":38.64,"quantity":11.2,"unit":"us_gal","unitPrice":3.45`},
		{"", "", american, `"liters":40,"totalCost":60`, `"liters":40,"totalCost":60`},
		{"", "", "", `"quantity":10,"unit":"uk_gal","totalCost":60`, `"liters":45.461,"totalCost":60,"quantity":10,"unit":"uk_gal","unitPrice":6`},
		{"", "", "", `"quantity":48,"unit":"kwh","totalCost":0`, `"fuel":"electric","quantity":48,"unit":"kwh"`},
		{"", electric, american, `"quantity":48,"unitPrice":0`, `"fuel":"electric","quantity":48,"unit":"kwh"`},
		{"", "", "", `"quantity":12,"fuel":"cng","totalCost":18`, `"totalCost":18,"fuel":"cng","quantity":12,"unit":"kg","unitPrice":1.5`},
		{"", electric, "", `"liters":30,"fuel":"petrol","totalCost":50`, `"liters":30,"totalCost":50,"fuel":"petrol"`},
		// A figure whose unit is in doubt is never stored.
		{"", "", "", `"liters":11.2,"unit":"us_gal","totalCost":38`, refused},
		{"", "", american, `"liters":40,"unitPrice":3.45`, refused},
		{"", "", "", `"quantity":11.2,"unit":"us_gal","pricePerLiter":3.45`, refused},
		{"", "", "", `"liters":40,"quantity":11,"totalCost":60`, refused},
		{"", electric, "", `"liters":48,"totalCost":10`, refused},
		{"", "", "", `"liters":48,"fuel":"electric","totalCost":10`, refused},
		{"", "", "", `"quantity":20,"unit":"kg","fuel":"lpg","totalCost":10`, refused},

		{"", "", "", `"liters":40,"pricePerLiter":1.7,"currency":"euros","rate":45.2`, `"liters":40,"totalCost":3073.6,"paid":68,"currency":"eur","rate":45.2`},
		{"", "", "", `"liters":40,"totalCost":68,"currency":"UAH","rate":1`, `"liters":40,"totalCost":68`},
		{"", "", "", `"liters":40,"totalCost":68,"rate":45.2`, refused},
		{"", "", "", `"liters":40,"totalCost":68,"currency":"ABC","rate":45.2`, refused},

		// A correction changes only what it names.
		{plain, "", "", `"liters":41`, `"id":1,"liters":41,"totalCost":2000,"full":true,"station":"OKKO"`},
		{plain, "", american, `"full":false`, `"id":1,"liters":40,"totalCost":2000,"full":false,"station":"OKKO"`},
		{plain, "", "", `"pricePerLiter":51`, `"id":1,"liters":40,"totalCost":2040,"full":true,"station":"OKKO"`},
		{plain, electric, "", `"totalCost":0`, `"id":1,"liters":40,"full":true,"station":"OKKO"`},
		{plain, "", "", `"unit":"kwh"`, `"id":1,"totalCost":2000,"full":true,"station":"OKKO","fuel":"electric","quantity":40,"unit":"kwh","unitPrice":50`},
		{plain, "", "", `"fuel":"electric"`, refused},
		{plain, "", american, `"unitPrice":3.5`, `"id":1,"liters":40,"totalCost":36.98,"full":true,"station":"OKKO"`},
		{gallons, "", "", `"quantity":14`, `"id":1,"liters":52.996,"totalCost":35,"quantity":14,"unit":"us_gal","unitPrice":2.5`},
		{gallons, "", "", `"liters":40`, `"id":1,"liters":40,"totalCost":35`},
		{gallons, "", "", `"pricePerLiter":1`, `"id":1,"liters":37.854,"totalCost":37.85,"quantity":10,"unit":"us_gal","unitPrice":3.785`},
		{charge, "", "", `"unitPrice":5`, `"id":1,"totalCost":240,"fuel":"electric","quantity":48,"unit":"kwh","unitPrice":5`},
		{charge, "", "", `"liters":48`, refused},
		{charge, "", "", `"pricePerLiter":5`, refused},
		{foreign, "", "", `"rate":45`, `"id":1,"liters":40,"totalCost":3060,"paid":68,"currency":"eur","rate":45`},
		{foreign, "", "", `"totalCost":70,"currency":"EUR"`, `"id":1,"liters":40,"totalCost":3164,"paid":70,"currency":"eur","rate":45.2`},
		{foreign, "", "", `"liters":41`, `"id":1,"liters":41,"totalCost":3073.6,"paid":68,"currency":"eur","rate":45.2`},
		{foreign, "", "", `"totalCost":70`, refused},
	} {
		account := fromJSON[models.Settings](t, test.account)
		account.Currency = "uah"
		said := Said{
			ExpenseInput: fromJSON[models.ExpenseInput](t, test.said), Car: fromJSON[models.Car](t, test.car), Settings: account,
		}
		got, err := said.AppliedTo(fromJSON[models.Expense](t, test.stored))
		if (err != nil) != (test.want == refused) || err == nil && got != fromJSON[models.Expense](t, test.want) {
			t.Errorf("%+v:\ngot %+v, %v", test, got, err)
		}
	}
}
