package models

import "cmp"

// Expense is one fill of a tank.
type Expense struct {
	ID         ID      `json:"id" jsonschema:"Fill id: the expenseId."`
	CarID      ID      `json:"carId" jsonschema:"Car id."`
	ReportedAt Date    `json:"reportedAt" jsonschema:"Date of the fill."`
	Mileage    Mileage `json:"mileage" jsonschema:"Odometer reading."`
	Liters     Liters  `json:"liters" jsonschema:"Litres bought."`
	TotalCost  Money   `json:"totalCost" jsonschema:"Amount paid."`
}

// Validate checks QAuto's ranges, which the hosted service may leave to its web form.
func (e Expense) Validate() error {
	switch {
	case !InRange(e.Mileage):
		return Errorf(InvalidInput, "The odometer reading must be %s, not %d.", e.Mileage.Range(), e.Mileage)
	case !InRange(e.Liters):
		return Errorf(InvalidInput, "The litres must be %s, not %s.", e.Liters.Range(), e.Liters)
	case !InRange(e.TotalCost):
		return Errorf(InvalidInput, "The total cost must be %s, not %s.", e.TotalCost.Range(), e.TotalCost)
	}
	return nil
}

// OldestFirst orders fills by date, then by reading.
func OldestFirst(a, b Expense) int {
	return cmp.Or(cmp.Compare(a.ReportedAt, b.ReportedAt), cmp.Compare(a.Mileage, b.Mileage), cmp.Compare(a.ID, b.ID))
}

type (
	// PageSize is how many fills one reply lists.
	PageSize int
	// Offset is how many fills a listing skips.
	Offset int
)

// Range keeps a reply readable.
func (PageSize) Range() Range { return Range{1, 500} }

// Range has no upper end: past the last fill the list is empty.
func (Offset) Range() Range { return AtLeast(0) }
