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
		if err := rules.CheckCost(test.old, test.cost, []models.Cost{stored}); !errors.Is(err, test.want) {
			t.Errorf("%s: got %#v", name, err)
		}
	}
}
