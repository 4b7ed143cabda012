package logbook

import (
	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// CheckCost refuses a cost that its car's log cannot take. old is the cost as it is stored, and empty for a new one.
// others are the car's costs, or at least those of that day.
func (r Rules) CheckCost(car models.Car, old, cost models.Cost, others []models.Cost) error {
	if err := r.Today.checkChanged(models.CostKind, old.Date, cost.Date); err != nil {
		return err
	}
	isSame := func(other models.Cost) bool { return SameCost(other, cost) }
	if stored, found := lists.Find(others, isSame); found && old.ID == 0 {
		return Repeat{Of: stored}
	}
	return r.checkCostJump(car, old, cost)
}

// LowReading is a cost whose reading is far below what its car had by then.
type LowReading struct {
	note
	CarMileage models.Mileage
}

// NotesOnCost returns what is odd about a cost that was stored. car is as it was before.
func (r Rules) NotesOnCost(car models.Car, old, cost models.Cost, others []models.Cost) []Note {
	var notes []Note
	if r.isFarBelow(car, old, cost) {
		notes = append(notes, LowReading{CarMileage: car.Mileage})
	}
	if isAfterSale(car, cost.Date) && cost.Category != models.Sale && !cost.IsRefund() { // money may come in later
		notes = append(notes, AfterSale{SoldOn: car.SoldOn})
	}
	isAlike := func(other models.Cost) bool {
		return other.Date == cost.Date && other.Category == cost.Category && other.Amount == cost.Amount
	}
	if other, found := lists.Find(others, isAlike); found {
		notes = append(notes, MayRepeat{Of: other.Ref()})
	}
	return notes
}
