package logbook

import (
	"errors"
	"testing"

	"qauto-mcp/internal/models"
)

func TestALogStartsBeforeItsFirstExpense(t *testing.T) {
	car := models.Car{InitialMileage: 100, CarCreatedAt: "2025-03-10T12:00:00.000Z"}
	for _, test := range []struct {
		first   models.Expense
		initial models.Mileage
		created models.Date
	}{
		{fill("2025-03-10", 101), 100, "2025-03-10"},
		{fill("2025-03-09", 101), 100, "2025-03-09"},
		{fill("2025-03-10", 100), 99, "2025-03-10"},
		{fill("2020-01-01", 50), 49, "2020-01-01"},
	} {
		got := car.StartingBefore(test.first)
		if got.InitialMileage != test.initial || got.CarCreatedAt.Date() != test.created {
			t.Errorf("before %+v: got %+v", test.first, got)
		}
	}
}

func TestACarsMileageFollowsWhatWasEntered(t *testing.T) {
	car := models.KeptCar{Car: models.Car{InitialMileage: 500, Mileage: 900}, EnteredMileage: 500}
	for _, test := range []struct {
		given, highest, entered, initial models.Mileage
		want                             error
	}{
		{1000, 900, 1000, 500, nil},
		{900, 900, 500, 500, nil}, // it may be a mistyped fill's reading, sent back by a client
		{400, 0, 400, 400, nil},
		{800, 900, 500, 500, BelowRecord{Highest: 900}},
	} {
		got, err := EnterMileage(car, test.given, test.highest)
		if got.EnteredMileage != test.entered || got.InitialMileage != test.initial || !errors.Is(err, test.want) {
			t.Errorf("%+v: got %+v, %#v", test, got, err)
		}
	}
}

func TestTheRulesOfACar(t *testing.T) {
	car := models.Car{InitialMileage: 500, Mileage: 900}
	sold := func(day models.Date) models.CarDetails { return models.CarDetails{SoldOn: day} }
	for name, test := range map[string]struct{ got, want error }{
		"the last car":        {CheckCarCount(25), nil},
		"one more":            {CheckCarCount(26), TooManyCars{}},
		"the same mileage":    {CheckMileage(car, 900, false), nil},
		"a lower one":         {CheckMileage(car, 899, false), MileageFalls{Car: car}},
		"a corrected one":     {CheckMileage(car, 899, true), nil},
		"a lower start":       {CheckInitialMileage(car, 1), nil},
		"a higher start":      {CheckInitialMileage(car, 501), StartRaised{InitialMileage: 500}},
		"owned at first fill": {CheckOwnedSince("2025-03-01", history), nil},
		"owned after it":      {CheckOwnedSince("2025-03-02", history), OwnedAfterFill{FirstFill: "2025-03-01"}},
		"sold today":          {rules.CheckDetails(sold(""), sold(today)), nil},
		"sold in the year 25": {rules.CheckDetails(sold(""), sold("0025-01-01")), TooEarly{Day: "0025-01-01", Earliest: "1900-01-01"}},
		"a stored day stays":  {rules.CheckDetails(sold("0025-01-01"), sold("0025-01-01")), nil},
	} {
		if !errors.Is(test.got, test.want) {
			t.Errorf("%s: got %#v", name, test.got)
		}
	}
}
