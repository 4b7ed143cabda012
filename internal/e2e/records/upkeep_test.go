package records

import (
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func TestWhatIsSettledOrRefundedMovesToAnotherGarage(t *testing.T) {
	t.Parallel()
	s := newServer(t, testkit.NewDatabase(t))
	s.newAccount()
	c := s.tools
	c.Want("added", "add_car", args{"brand": "Audi", "model": "TT"})
	c.Want("ok", "set_reminder", args{"title": "Wipers"})
	c.Want("ok", "set_reminder", args{"title": "Rattle"})
	c.Want("ok", "set_reminder", args{"title": "Tax", "dueDate": daysAgo(-10), "everyMonths": 12})
	c.Want("added", "add_cost", args{"category": "other", "amount": 20, "jobs": []string{"Wipers", "Tax"}})
	c.Want("added", "add_cost", args{"category": "repair", "amount": -12.345, "currency": "EUR", "rate": 2})
	c.Want("ok", "export_expenses", args{"path": "garage.xlsx"})

	facts := func() (facts []any) {
		for _, one := range testkit.Convert[[]args](t, c.Want("ok", "get_reminders", nil).Data) {
			facts = append(facts, one["title"], one["state"], one["dueDate"])
		}
		page := testkit.Convert[models.CostPage](t, c.Want("ok", "get_costs", args{"category": "repair"}).Data)
		testkit.Equal(t, []models.Amount{page.Costs[0].Amount, page.Costs[0].Paid}, []models.Amount{-24.69, -12.345})
		return facts
	}
	before := facts()
	s.newAccount()
	s.tools.Call("import_expenses", args{"path": "garage.xlsx", "apply": true})
	testkit.Equal(t, facts(), before)
	testkit.Equal(t, len(before), 2*3)
}
