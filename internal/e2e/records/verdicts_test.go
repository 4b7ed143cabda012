package records

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// TestToolsAndRESTGiveOneVerdict writes the same records to two accounts, to one by the tools and to the other by REST.
// The values come from short lists, so that twins, conflicts and typos are common.
func TestToolsAndRESTGiveOneVerdict(t *testing.T) {
	t.Parallel()
	server, verdicts := newServer(t, testkit.NewDatabase(t)), map[string]int{}
	for round := range testkit.Size(12, 60, 600) {
		twins := newTwins(t, server, testkit.Random(t, round))
		for range 30 {
			write := twins.nextWrite()
			verdicts[write.tool+" "+twins.judge(write)]++
		}
	}
	for _, tool := range []string{"add_expense", "update_expense", "add_cost", "update_cost", "set_reminder", "update_car"} {
		if verdicts[tool+" accepted"] == 0 || verdicts[tool+" refused"] == 0 {
			t.Errorf("%s was not both accepted and refused: %v", tool, verdicts)
		}
	}
}

// twins are two accounts that hold the same records.
type twins struct {
	t                *testing.T
	random           *rand.Rand
	tools            *testkit.Client
	byTools, byREST  account
	toolCar, restCar models.ID
}

// write is one wish, as a tool call and as a request.
type write struct {
	tool         string
	args         args
	method, path string
	body         args
}

func newTwins(t *testing.T, s *server, random *rand.Rand) *twins {
	w := &twins{t: t, random: random, tools: s.tools, byREST: s.newAccount(), byTools: s.newAccount()}
	car := with(
		args{"brand": "Škoda", "model": "Octavia", "mileage": 20_000, "fuel": w.oneOf(nil, "petrol", "lpg", "electric")},
	)
	w.toolCar = idOf(testkit.Convert[args](t, w.byTools.Send(http.MethodPost, "/cars/custom", car).Data))
	w.restCar = idOf(testkit.Convert[args](t, w.byREST.Send(http.MethodPost, "/cars/custom", car).Data))
	return w
}

// judge makes a write in both ways, and returns the verdict on which they must agree.
func (w *twins) judge(write write) string {
	reply := w.tools.Call(write.tool, with(write.args, args{"car": w.toolCar.String()}))
	if reply.Status == "already_exists" && reply.ChangeID != "" { // it gave a fill its reading, as a PUT would
		w.tools.Undo("undone", reply)
	}
	answer := w.byREST.Send(write.method, write.path, write.body)
	told := fmt.Sprintf("%s %v\n  %s\n%s %s %v\n  %d %s",
		write.tool, write.args, reply.Message, write.method, write.path, write.body, answer.Status, answer.Message)

	if diff := cmp.Diff(w.byTools.contents(), w.byREST.contents()); diff != "" {
		w.t.Fatalf("%s\nthe accounts differ (-tools +REST):\n%s", told, diff)
	}
	switch refused := answer.Status == http.StatusBadRequest; {
	case reply.Status == "already_exists": // neither has stored it again
		return "repeated"
	case refused != (reply.Status == "error"):
		w.t.Fatal(told)
	case refused:
		return "refused"
	}
	return "accepted"
}

// contents returns all of an account's records, without what differs between two accounts that agree.
func (a account) contents() (all []args) {
	own := args{"id": nil, "carId": nil, "carCreatedAt": nil, "updatedMileageAt": nil}
	for _, route := range []string{settingsRoute, "/cars", "/expenses", "/costs", "/reminders"} {
		for _, record := range a.list(route) {
			all = append(all, with(record, own))
		}
	}
	return all
}

func (w *twins) nextWrite() write {
	switch w.random.IntN(10) {
	case 0:
		return w.correct("update_expense", "expenseId", "/expenses",
			args{"reportedAt": w.day()}, args{"mileage": w.reading()}, args{"fuel": w.oneOf("petrol", "lpg", "electric")})
	case 1:
		return w.correct("update_cost", "costId", "/costs", args{"date": w.day()}, args{"mileage": w.reading()})
	case 2:
		return w.updateCar()
	case 3:
		return w.setReminder()
	case 4, 5:
		return w.addCost()
	}
	return w.addFill()
}

func (w *twins) oneOf(values ...any) any { return values[w.random.IntN(len(values))] }

// rarely returns nil most of the time, which leaves a field out.
func (w *twins) rarely(values ...any) any {
	if w.random.IntN(4) > 0 {
		return nil
	}
	return w.oneOf(values...)
}

func (w *twins) day() any {
	return w.oneOf(daysAgo(40), daysAgo(20), daysAgo(20), daysAgo(3), daysAgo(0), daysAgo(-1), daysAgo(-2), "0025-03-01")
}

func (w *twins) reading() any {
	return w.oneOf(2_050, 19_000, 20_000, 20_500, 20_500, 21_000, 21_500, 210_000, 1_000_000)
}

// bill returns an amount of 10 as a tool is told it, and as it is stored under this name.
func (w *twins) bill(amount string) (said, stored args) {
	said = with(args{amount: 10, "currency": w.rarely("usd", "eur", "czk")})
	if said["currency"] == nil || w.random.IntN(2) == 0 {
		return said, said
	}
	said["rate"] = 25
	return said, with(said, args{"paid": 10, amount: 250})
}

func (w *twins) addFill() write {
	force := w.rarely(true)
	said, stored := w.bill("totalCost")
	fill := args{
		"reportedAt": w.day(), "mileage": w.oneOf(nil, w.reading(), w.reading()), "station": w.rarely("OKKO", "two\nlines"),
		"liters": w.oneOf(40, 40, 40, 25, 10_000), "fuel": w.rarely("petrol", "lpg", "adblue", "electric"),
	}
	if w.random.IntN(5) == 0 {
		fill = with(fill, args{"liters": nil, "quantity": 40, "unit": "kwh", "fuel": "electric"})
		stored = with(stored, args{"unitPrice": 0.25})
	}
	return write{
		"add_expense", with(fill, said, args{"force": force}),
		http.MethodPost, "/expenses", with(fill, stored, args{"carId": w.restCar, "forceMileage": force}),
	}
}

func (w *twins) addCost() write {
	said, stored := w.bill("amount")
	cost := args{
		"date": w.day(), "category": w.oneOf("service", "service", "toll", "snacks"),
		"title": w.rarely("Oil change"), "mileage": w.rarely(w.reading()),
	}
	return write{"add_cost", with(cost, said), http.MethodPost, "/costs", with(cost, stored, args{"carId": w.restCar})}
}

func (w *twins) setReminder() write {
	reminder := with(args{
		"title": w.oneOf("Oil change", "oil  CHANGE", "Tyres", " "), "dueMileage": w.rarely(w.reading()),
		"everyMonths": w.oneOf(nil, 12, 241), "everyDistance": w.oneOf(nil, 10_000),
	})
	return write{"set_reminder", reminder, http.MethodPut, "/reminders", with(reminder, args{"carId": w.restCar})}
}

func (w *twins) updateCar() write {
	force := w.rarely(true)
	change := w.oneOf(
		args{"mileage": w.reading()}, args{"soldOn": w.day()}, args{"year": w.oneOf(2015, 15)},
		args{"fuel": w.oneOf("petrol", "diesel", "adblue")},
	).(args)
	return write{
		"update_car", with(change, args{"force": force}),
		http.MethodPut, "/cars/" + w.restCar.String(), with(w.byREST.list("/cars")[0], change, args{"forceMileage": force}),
	}
}

// correct makes one of these changes to a stored record. A tool is told the change, and REST gets the whole record.
func (w *twins) correct(tool, idName, route string, changes ...any) write {
	toolRecords, restRecords := w.byTools.list(route), w.byREST.list(route)
	if len(toolRecords) == 0 {
		return w.addFill()
	}
	i, change := w.random.IntN(len(toolRecords)), w.oneOf(changes...).(args)
	return write{
		tool, with(change, args{idName: idOf(toolRecords[i])}),
		http.MethodPut, route + "/" + idOf(restRecords[i]).String(), with(restRecords[i], change),
	}
}
