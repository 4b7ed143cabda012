package classroom

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// student has one car for good and at times a spare one, and knows from the replies alone what the garage holds.
type student struct {
	t      *testing.T
	class  *class
	number int
	email  string
	random *rand.Rand
	// client sends the student's headers.
	client *testkit.Client
	handle string
	calls  int

	car, spare models.ID
	fills      []models.Expense // oldest first
	days       int
	// latestFill is what classmates try to reach.
	latestFill atomic.Int64
}

const firstDay = "2000-01-01"

// mark is in the name of each of the student's cars.
func (s *student) mark() string { return fmt.Sprintf("Student%dCar", s.number) }

func (s *student) enrol() {
	s.handle = handleIn(s.t, s.client.SignUp(s.email))
	// A host's first calls come at once, and must share one sign-in on each replica.
	together(s.t, 4, func(int) { s.client.Cars() })
	s.car = s.addCar("Main")
	s.call("update_car", testkit.Args{"car": s.car.String(), "ownedSince": firstDay}, "ok")
	s.addFill()
	s.calls = 0
}

func (s *student) classmate() *student {
	all := s.class.students
	return all[(s.number+1+s.random.IntN(len(all)-1))%len(all)]
}

// call calls as the student: by headers, or by the handle, which outranks the classmate's headers that go with it.
// ifRepeated is the outcome that is right when an earlier try was carried out and never answered.
func (s *student) call(tool string, args testkit.Args, outcome string, ifRepeated ...string) testkit.Reply {
	client := s.client
	if s.random.IntN(2) == 0 {
		client, args["session"] = s.classmate().client, s.handle
	}
	for try := 0; !s.t.Failed(); try++ {
		reply, err := client.Try(s.t.Context(), tool, args)
		failed := err != nil || reply.Code == models.Unavailable || reply.Code == models.OutcomeUnknown
		switch {
		case failed && s.class.troubled.Load() && try < 2000:
			s.class.failures.Add(1)
			time.Sleep(30 * time.Millisecond)
			continue
		case try > 0 && slices.Contains(ifRepeated, reply.Outcome()):
			s.class.cutOff.Add(1)
		case reply.Outcome() != outcome:
			s.t.Errorf("%s, %s %v: want %s, got %s %v", s.email, tool, args, outcome, reply.Text, err)
		}
		if reply.Account != s.email || strings.Count(reply.Text, "Student") != strings.Count(reply.Text, s.mark()) {
			s.t.Errorf("%s got a reply of someone else's: %s", s.email, reply.Text)
		}
		s.calls++
		s.class.calls.Add(1)
		return reply
	}
	s.t.FailNow()
	return testkit.Reply{}
}

func (s *student) act() {
	actions := []func(){
		s.addFill, s.addFill, s.correctFill, s.deleteFill, s.toggleSpareCar, s.tryClassmatesIDs, s.tryClassmatesIDs,
		s.checkCars, s.checkFills, s.checkReport, s.checkExport, s.checkPrompt,
	}
	actions[s.random.IntN(len(actions))]()
}

func (s *student) addCar(model string) models.ID {
	reply := s.call("add_car", testkit.Args{"brand": s.mark(), "model": model, "custom": true}, "added", "already_exists")
	return testkit.Convert[models.Car](s.t, reply.Data).ID
}

func (s *student) toggleSpareCar() {
	if s.spare == 0 {
		s.spare = s.addCar("Spare")
		return
	}
	s.call("delete_car", testkit.Args{"car": s.spare.String()}, "ok", "not_found")
	s.spare = 0
}

func (s *student) addFill() {
	s.days++
	fill := models.Expense{
		CarID: s.car, ExpenseValues: models.ExpenseValues{
			ReportedAt: models.Date(firstDay).AddDays(s.days),
			Mileage:    models.Mileage(100 * s.days),
			Liters:     models.Liters(1 + s.random.IntN(60)),
			TotalCost:  models.Money(1000 + s.number),
		},
	}
	reply := s.call("add_expense", testkit.Args{
		"car": s.car.String(), "reportedAt": fill.ReportedAt, "mileage": fill.Mileage,
		"liters": fill.Liters, "totalCost": fill.TotalCost,
	}, "added", "already_exists")
	fill.ID = testkit.Convert[models.Expense](s.t, reply.Data).ID
	s.fills = append(s.fills, fill)
	s.latestFill.Store(int64(fill.ID))
}

func (s *student) correctFill() {
	fill := &s.fills[s.random.IntN(len(s.fills))]
	fill.Liters++
	s.call("update_expense", testkit.Args{"expenseId": fill.ID, "liters": fill.Liters}, "ok")
}

// deleteFill spares the latest, so that what classmates try to reach is really there.
func (s *student) deleteFill() {
	if len(s.fills) > 1 {
		i := s.random.IntN(len(s.fills) - 1)
		s.call("delete_expense", testkit.Args{"expenseId": s.fills[i].ID}, "ok", "not_found")
		s.fills = slices.Delete(s.fills, i, i+1)
	}
}

// tryClassmatesIDs requires that a classmate's car and fill are not found.
func (s *student) tryClassmatesIDs() {
	other := s.classmate()
	car, fill := other.car.String(), other.latestFill.Load()
	tries := []struct {
		tool string
		args testkit.Args
	}{
		{"get_expenses", testkit.Args{"car": car}},
		{"get_fuel_report", testkit.Args{"car": car}},
		{"export_expenses", testkit.Args{"car": car}},
		{"update_car", testkit.Args{"car": car, "mileage": 999_999}},
		{"delete_car", testkit.Args{"car": car, "withExpenses": true}},
		{"add_expense", testkit.Args{"car": car, "mileage": 999_999, "liters": 1, "totalCost": 1, "force": true}},
		{"update_expense", testkit.Args{"expenseId": fill, "totalCost": 1}},
		{"delete_expense", testkit.Args{"expenseId": fill}},
	}
	try := tries[s.random.IntN(len(tries))]
	s.call(try.tool, try.args, "not_found")
}

func (s *student) checkCars() {
	want, got := map[models.ID]models.Mileage{s.car: s.fills[len(s.fills)-1].Mileage}, map[models.ID]models.Mileage{}
	if s.spare != 0 {
		want[s.spare] = 0
	}
	for _, car := range testkit.Convert[[]models.Car](s.t, s.call("get_cars", testkit.Args{}, "ok").Data) {
		got[car.ID] = car.Mileage
	}
	testkit.Equal(s.t, got, want)
}

func (s *student) checkFills() {
	listed := s.call("get_expenses", testkit.Args{"limit": 500}, "ok")
	fills := testkit.Convert[struct{ Expenses []models.Expense }](s.t, listed.Data).Expenses
	slices.Reverse(fills)
	testkit.Equal(s.t, fills, s.fills)
}

func (s *student) checkReport() {
	report := testkit.Convert[models.FuelReport](s.t, s.call("get_fuel_report", testkit.Args{}, "ok").Data)
	testkit.Equal(s.t, report.Total.TotalCost, float64(len(s.fills)*(1000+s.number)))
}

func (s *student) checkExport() {
	export := testkit.Convert[struct{ Text string }](s.t, s.call("export_expenses", testkit.Args{}, "ok").Data)
	testkit.Equal(s.t, strings.Count(export.Text, s.mark()), len(s.fills))
}

func (s *student) checkPrompt() {
	params := &mcp.GetPromptParams{Name: "analyze_cars", Arguments: map[string]string{"session": s.handle}}
	prompt, err := s.classmate().client.GetPrompt(s.t.Context(), params)
	if s.class.troubled.Load() {
		return // a prompt has no code that tells an outage from another failure
	}
	if err != nil {
		s.t.Fatal(err)
	}
	text := prompt.Messages[0].Content.(*mcp.TextContent).Text
	if own := strings.Count(text, s.mark()); own == 0 || own != strings.Count(text, "Student") {
		s.t.Errorf("%s got this prompt: %s", s.email, text)
	}
	s.calls++
	s.class.calls.Add(1)
}
