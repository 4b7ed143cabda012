package access

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
	"qauto-mcp/internal/testkit/pgtest"
)

func TestMyPartnerDrivesItToo(t *testing.T) {
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		database := testkit.Settings{"QAUTO_DATABASE": testkit.NewDatabase(t)}
		shareACar(t, newSite(t, database), newSite(t, database))
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		database := testkit.Settings{"QAUTO_DATABASE": pgtest.Start(t).NewDatabase(t)}
		shareACar(t, newSite(t, database), newSite(t, database))
	})
	t.Run("api process", func(t *testing.T) {
		t.Parallel()
		remote := testkit.Settings{"QAUTO_BASE_URL": testkit.ServeAPI(t, nil).URL, "MCP_SERVE_API": "false"}
		shareACar(t, newSite(t, remote), newSite(t, remote))
	})
}

// assistant makes an account, and signs an app in to it through the browser.
func (s *site) assistant(email string) *testkit.Client {
	s.signUp(email)
	return testkit.HTTP(s.t, s.url+"/mcp", s.token(email, "garage:write"))
}

// shareACar has each partner on a replica of their own.
func shareACar(t *testing.T, hers, his *site) {
	owner, partner := hers.assistant(ann), his.assistant(bob)
	owner.Want("ok", "update_account", args{"currency": "EUR", "distanceUnits": "ml"})
	owner.Want("added", "add_car", args{"brand": "BMW", "model": "X5", "mileage": 1000})
	partner.Want("added", "add_car", args{"brand": "Audi", "model": "TT"})
	testkit.Equal(t, testkit.Convert[models.Change](t, owner.Want("preview", "undo", nil).Data).By, "")

	code := hers.invite(owner)["inviteCode"].(string)
	his.keepFromLog(code)
	partner.Want("ok", "join_garage", args{"inviteCode": " " + strings.ToLower(code)}, ann, "EUR").
		Has(`{"garageOwner": "ann@example.com", "distanceUnits": "ml"}`)
	owner.Want("ok", "get_account", nil, bob).Has(`{"members": ["bob@example.com"]}`)

	owner.Want("added", "add_expense", args{"reportedAt": "2025-02-01", "mileage": 1300, "liters": 40, "totalCost": 60})
	logged := partner.Want("added", "add_expense", args{"mileage": 1700, "liters": 35, "totalCost": 50}, "EUR")
	for _, either := range []*testkit.Client{owner, partner} {
		testkit.Equal(t, len(either.Fills("x5")), 2)
		history := testkit.Convert[models.ChangeHistory](t, either.Want("preview", "undo", nil, bob).Data)
		testkit.Equal(t, []string{history.By, history.Earlier[0].By}, []string{bob, ann})
	}
	owner.Undo("undone", logged)

	writeAtOnce(t, owner, partner)

	owner.Want(models.NotFound, "share_garage", args{"remove": "eve@example.com"}, "get_account")
	owner.Want("ok", "share_garage", args{"remove": bob}).Has(`{"members": []}`)
	testkit.Equal(t, partner.Cars()[0].Model, "TT")
	partner.Want(models.Refused, "join_garage", args{"inviteCode": code})

	partner.Want("ok", "join_garage", hers.invite(owner))
	owner.Want("ok", "delete_account", args{"confirmEmail": ann}, "members")
	testkit.Equal(t, partner.Cars()[0].Model, "TT")
}

// writeAtOnce has both add costs of their own and one and the same fill, and change different fields of the car.
func writeAtOnce(t *testing.T, owner, partner *testkit.Client) {
	const each = 5
	var writing sync.WaitGroup
	for field, driver := range map[string]*testkit.Client{"note": owner, "plate": partner} {
		writing.Go(func() {
			driver.Call("add_expense", args{"mileage": 1800, "liters": 30, "totalCost": 45})
			for i := range each {
				driver.Call("add_cost", args{"category": "toll", "title": fmt.Sprint(field, i), "amount": 1 + i})
				driver.Call("update_car", args{"car": "x5", field: fmt.Sprint("AA", i)})
			}
		})
	}
	writing.Wait()
	owner.Want("ok", "get_costs", nil).Has(fmt.Sprintf(`{"total": %d}`, 2*each))
	testkit.Equal(t, len(owner.Fills("x5")), 2)
	car := owner.Cars()[0]
	testkit.Equal(t, fmt.Sprintf("%s %s", car.Note, car.Plate), "AA4 AA4")
}

func TestHostedQAutoSharesNothing(t *testing.T) {
	t.Parallel()
	settings := testkit.Settings{"QAUTO_BASE_URL": testkit.NewHosted(t).URL, "MCP_SERVE_API": "false"}
	driver := newSite(t, settings).signUp(ann)
	driver.Want(models.Refused, "share_garage", nil, "QAUTO_BASE_URL")
	driver.Want(models.Refused, "join_garage", args{"leave": true}, "QAUTO_BASE_URL")
}

func TestTheUsersCommandsLeaveTheOtherSideWhole(t *testing.T) {
	t.Parallel()
	database := testkit.Settings{"QAUTO_DATABASE": testkit.NewDatabase(t)}
	s := newSite(t, database)
	users := func(words ...string) string {
		output, err := testkit.Command(t, database, append([]string{"users"}, words...)...).Output()
		s.must(err)
		return string(output)
	}
	owner, member := s.signUp(ann), s.signUp(bob)
	owner.Want("added", "add_car", args{"brand": "BMW", "model": "X5"})
	member.Want("ok", "join_garage", s.invite(owner))

	testkit.Contains(t, users("reset", bob), "uses the garage of "+ann, "sharing would end")
	users("reset", bob, "--cars", "2", "--fills", "1", "--yes")
	owner.Want("ok", "get_cars", nil).HasItems(1)
	member.Want("ok", "get_cars", nil).HasItems(2)

	invite := s.invite(owner)
	users("signout", ann)
	member.Want(models.Refused, "join_garage", invite)

	member.Want("ok", "join_garage", s.invite(owner))
	users("delete", ann, "--yes")
	member.Want("ok", "get_cars", nil).HasItems(2)
}
