package logbook

import (
	"errors"
	"testing"

	"qauto-mcp/internal/models"
)

func TestWhichCostsALogTakes(t *testing.T) {
	stored := models.Cost{ID: 1, Date: "2025-03-01", Category: models.Toll, Amount: 50}
	again, noted, old := stored, stored, stored
	again.ID, noted.ID, noted.Note, old.ID = 0, 0, "way back", 2
	for name, test := range map[string]struct {
		old, cost models.Cost
		want      error
	}{
		"a repeat":                  {models.Cost{}, again, Repeat{Of: stored}},
		"one with a note":           {models.Cost{}, noted, nil},
		"a correction into a twin":  {old, old, nil},
		"one that is still to come": {old, models.Cost{Date: "2030-01-01"}, InFuture{Kind: "cost", Day: "2030-01-01", Today: today}},
	} {
		if err := rules.CheckCost(models.Car{}, test.old, test.cost, []models.Cost{stored}); !errors.Is(err, test.want) {
			t.Errorf("%s: got %#v", name, err)
		}
	}
}

func TestACostsReadingIsJudgedAsAFillsIs(t *testing.T) {
	car := models.Car{Mileage: 84_000, UpdatedMileageAt: today.Timestamp()}
	at := func(day models.Date, reading models.Mileage) models.Cost {
		return models.Cost{Date: day, Mileage: reading}
	}
	for name, test := range map[string]struct {
		old, cost models.Cost
		isJump    bool
	}{
		"a digit too many":          {cost: at(today, 846_000), isJump: true},
		"a digit too few":           {cost: at(today, 8_460), isJump: true},
		"a long drive":              {cost: at(today, 94_000)},
		"an old bill with no date":  {cost: at(today, 70_000)},
		"no reading":                {cost: at(today, 0)},
		"an old bill":               {cost: at("2019-05-01", 8_460)},
		"a correction into a typo":  {old: at(today, 83_000), cost: at(today, 830_000), isJump: true},
		"the correction of a typo":  {old: at(today, 84_000), cost: at(today, 8_400)},
		"a reading that is not new": {old: at(today, 8_460), cost: at(today, 8_460)},
	} {
		err := rules.CheckCost(car, test.old, test.cost, nil)
		if errors.As(err, new(Jump)) != test.isJump ||
			(Rules{Today: rules.Today, Force: true}).CheckCost(car, test.old, test.cost, nil) != nil {
			t.Errorf("%s: got %#v", name, err)
		}
	}
}
