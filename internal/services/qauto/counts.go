package qauto

import (
	"cmp"
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

// Counts are how many records some cars have.
type Counts struct{ Expenses, Costs, Reminders int }

// String reads "3 fills and 1 cost". It leaves out the kinds that there are none of.
func (c Counts) String() string {
	var kinds []string
	for i, number := range []int{c.Expenses, c.Costs, c.Reminders} {
		if number > 0 {
			kinds = append(kinds, wording.Count(number, []string{"fill", "cost", "reminder"}[i]))
		}
	}
	return cmp.Or(wording.JoinWithAnd(kinds), "0 fills")
}

// CountRecords counts the records of one car, or of all the account's cars.
func (c *Client) CountRecords(ctx context.Context, cars ...models.Car) (Counts, error) {
	page, err := c.ListExpenses(ctx, cars, models.ExpenseQuery{Limit: 1})
	if err != nil || !c.Supports(models.Logbook) {
		return Counts{Expenses: page.Total}, err
	}
	costs, costsErr := c.Costs(ctx, cars...)
	reminders, remindersErr := c.Reminders(ctx, cars...)
	return Counts{Expenses: page.Total, Costs: len(costs), Reminders: len(reminders)}, cmp.Or(costsErr, remindersErr)
}
