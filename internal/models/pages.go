package models

// Page is a part of a list.
type Page struct{ Offset, Limit int64 }

// ExpenseQuery chooses a part of a log.
type ExpenseQuery struct {
	Dates  DateRange
	Offset Offset
	Limit  PageSize
	// Matches, if set, chooses among the fills of those dates.
	Matches func(Expense) bool
}

// ExpensePage is the answer to an ExpenseQuery: a part of the fills, newest first, and how many match.
type ExpensePage struct {
	Total    int
	Expenses []Expense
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
