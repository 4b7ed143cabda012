package access

import (
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func TestOnlyTheOwnerIsAdvisedToNameTheCurrency(t *testing.T) {
	t.Parallel()
	s := newSite(t, testkit.Settings{"QAUTO_DATABASE": testkit.NewDatabase(t)})
	owner, member := s.signUp(ann), s.signUp(bob)
	owner.Want("added", "add_car", args{"brand": "BMW", "model": "X5"})
	owner.Want("added", "add_cost", args{"category": "wash", "amount": 10})
	member.Want("ok", "join_garage", s.invite(owner))

	for _, c := range []struct {
		tool     string
		given    args
		toMember models.Code
	}{
		{"add_cost", args{"category": "toll", "amount": 5, "currency": "EUR"}, models.Refused},
		{"add_expense", args{"liters": 40, "totalCost": 60, "currency": "EUR"}, models.Refused},
		{"import_expenses", args{"text": "Date,Odometer (km),Litres,Total (EUR)\n2025-03-01,500,40,60"}, models.Ambiguous},
	} {
		owner.Want(models.Ambiguous, c.tool, c.given, "rate", "update_account")
		reply := member.Want(c.toMember, c.tool, c.given, "rate", "owner")
		testkit.Equal(t, strings.Contains(reply.Message, "update_account"), false)
	}
	member.Want("added", "add_cost", args{"category": "toll", "amount": 5, "currency": "EUR", "rate": 2}).
		Has(`{"amount": 10}`)
}
