package tools

import (
	"slices"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qa"
	"qauto-mcp/internal/toolkit"
)

func TestTheLargestSeedingHasAShortReply(t *testing.T) {
	const longID, roomForAdvice = 9_999_999_999, 1000
	ids := func(perCar int) []models.ID { return slices.Repeat([]models.ID{longID}, models.MaxCars*perCar) }
	result := seedResult(qa.Seeded{
		CarIDs: ids(1), ExpenseIDs: ids(int(models.SeededFills(0).Range().Max)), CostIDs: ids(2), ReminderIDs: ids(1),
		Email: "qa-abcdefghijkl@example.com", Password: string(models.RandomPassword()),
	})
	text, err := toolkit.JSON(result)
	if err != nil || len(text)+roomForAdvice > 40_000 {
		t.Errorf("the reply has %d bytes (%v)", len(text), err)
	}
	if !strings.Contains(result.Message, "25000 fills") {
		t.Errorf("%q does not count every fill", result.Message)
	}
}
