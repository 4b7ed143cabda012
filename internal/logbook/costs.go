package logbook

import "qauto-mcp/internal/models"

// CheckCost refuses a cost that its car's log cannot take. old is the cost as it is stored, and empty for a new one.
// others are the car's costs, or at least those of that day.
func (r Rules) CheckCost(car models.Car, old, cost models.Cost, others []models.Cost) error {
	return checkEntry(r, car, old, cost, others)
}

// NotesOnCost returns what is odd about a cost that was stored. car is as it was before.
func (r Rules) NotesOnCost(car models.Car, old, cost models.Cost, others []models.Cost) []Note {
	isAlike := func(other models.Cost) bool { return other.Category == cost.Category && other.Amount == cost.Amount }
	notes := notesOnEntry(r, car, old, cost, others, isAlike)
	if isAfterSale(car, cost.Date) && cost.Category != models.Sale && !cost.IsRefund() { // money may come in later
		notes = append(notes, AfterSale{SoldOn: car.SoldOn})
	}
	return notes
}
