package faults

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
	"qauto-mcp/internal/testkit/pgtest"
)

var databases = map[string]func(*testing.T) testkit.Settings{
	"sqlite": newGarageFile,
	"postgres": func(t *testing.T) testkit.Settings {
		testkit.OnlyLarge(t)
		return testkit.Settings{"QAUTO_DATABASE": pgtest.Start(t).NewDatabase(t)}
	},
}

// onSharedGarage gives a test several servers, each in a process of its own, on one account.
// They open one database themselves, or reach it through a remote API.
func onSharedGarage(t *testing.T, processes int, test func(*testing.T, []*testkit.Client)) {
	t.Parallel()
	for name, newDatabase := range databases {
		for _, way := range []string{"direct", "remote"} {
			t.Run(name+"/"+way, func(t *testing.T) {
				t.Parallel()
				settings := newDatabase(t)
				if way == "remote" {
					settings = testkit.Settings{
						"QAUTO_BASE_URL": testkit.ServeAPI(t, settings).URL, "QAUTO_EMAIL": driver, "QAUTO_PASSWORD": testkit.Password,
					}
					testkit.InProcess(t, settings).SignUp(driver)
				}
				clients := make([]*testkit.Client, processes)
				for i := range clients {
					clients[i] = testkit.Stdio(t, settings.With(testkit.Settings{"MCP_TOOLSETS": "all", "LOG_LEVEL": "ERROR"}))
					clients[i].Cars()
				}
				test(t, clients)
			})
		}
	}
}

// atOnce has each client make its call at the same moment.
func atOnce(t *testing.T, clients []*testkit.Client, calls ...call) []testkit.Reply {
	replies := make([]testkit.Reply, len(calls))
	var running sync.WaitGroup
	for i, c := range calls {
		running.Go(func() {
			var err error
			if replies[i], err = clients[i].Try(t.Context(), c.tool, c.args); err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
	return replies
}

func outcomes(replies []testkit.Reply) (sorted []string) {
	for _, reply := range replies {
		sorted = append(sorted, reply.Outcome())
	}
	slices.Sort(sorted)
	return sorted
}

func TestTwoProcessesLoseAndDoubleNothing(t *testing.T) {
	onSharedGarage(t, 2, func(t *testing.T, clients []*testkit.Client) {
		for range testkit.Size(3, 30, 100) {
			replies := atOnce(t, clients, addCar("BMW X5", 100), addCar("BMW X5", 100))
			testkit.Equal(t, outcomes(replies), []string{"added", "already_exists"})

			imports := atOnce(t, clients, importByModel(history(40)), importByModel(history(40)))
			first, second := testkit.Convert[importCounts](t, imports[0].Data), testkit.Convert[importCounts](t, imports[1].Data)
			counts := []int{first.Added + second.Added, first.AlreadyPresent + second.AlreadyPresent, len(clients[0].Cars())}
			testkit.Equal(t, counts, []int{40, 40, 2})
			testkit.Equal(t, logOf(clients[1]), history(40))

			fill := clients[0].Fills("")[0]
			edits := atOnce(t, clients, editFill(fill.ID, 41, 0), editFill(fill.ID, 0, 77))
			testkit.Equal(t, outcomes(edits), []string{"ok", "ok"})
			fill.Liters, fill.TotalCost = 41, 77
			testkit.Equal(t, clients[0].Fills("")[0], fill)

			// Each car and fill is deleted by one of the two, and counted once.
			clearing := call{tool: "clear_garage", args: testkit.Args{"apply": true}}
			cars, fills := 0, 0
			for _, reply := range atOnce(t, clients, clearing, clearing) {
				cleared := testkit.Convert[struct {
					Cars     []models.Car
					Expenses int
				}](t, reply.Data)
				cars, fills = cars+len(cleared.Cars), fills+cleared.Expenses
			}
			testkit.Equal(t, []int{cars, fills}, []int{2, 40})
		}
	})
}

// Calls that race must give the replies and the garage that the model gives for some order of them.
func TestRacingCallsHaveAnOrder(t *testing.T) {
	onSharedGarage(t, 3, func(t *testing.T, clients []*testkit.Client) {
		random, model := testkit.Random(t, 0), garage{}
		for round := range testkit.Size(40, 400, 4000) {
			calls := racingCalls(random, model, round)
			replies := atOnce(t, clients, calls...)
			stored := storedIn(clients[0])
			if !hasOrder(t, model, calls, replies, stored) {
				var told string
				for i, c := range calls {
					told += fmt.Sprintf("%s %v\n  %s\n", c.tool, c.args, replies[i].Text)
				}
				t.Fatalf("no order of these explains the garage:\n%sbefore: %v\nafter:  %v", told, model, stored)
			}
			model = stored
		}
	})
}

// racingCalls returns three writes that are likely to meet on one record.
func racingCalls(random *rand.Rand, g garage, round int) (calls []call) {
	if len(g.Fills) > 0 && random.IntN(3) == 0 {
		fill := pick(random, g.Fills...)
		calls = append(calls,
			editFill(fill.ID, models.Liters(20+random.IntN(3)), 0),
			editFill(fill.ID, 0, models.Money(1+random.IntN(500))))
		other := pick(random, deleteFill(fill.ID), deleteCar(fill.CarID, true), updateFill(fill.ID, fill.Mileage+1, 7))
		return append(calls, other)
	}
	for len(calls) < 3 {
		switch c := randomCall(random, g); {
		case len(calls) == 1 && calls[0].tool == "import_expenses" && random.IntN(4) == 0:
			return append(calls, calls[0], calls[0]) // no edit may come between, or the rows would be remembered
		case len(calls) > 0 && calls[0].tool != "import_expenses" && random.IntN(4) == 0:
			calls = append(calls, calls[0])
		case c.tool == "update_car": // above every fill, where the local garage keeps a mileage as the model does
			car, model := pick(random, g.Cars...), pick(random, "Audi TT", "BMW X5")
			calls = append(calls, updateCar(car.ID, model, models.Mileage(5000+10*round+random.IntN(10))))
		case !strings.HasPrefix(c.tool, "get_"):
			calls = append(calls, c)
		}
	}
	return calls
}

// hasOrder tries each call as the first, and the others after it.
func hasOrder(t *testing.T, g garage, calls []call, replies []testkit.Reply, stored garage) bool {
	if len(calls) == 0 {
		return g.isStoredAs(stored)
	}
	for i, c := range calls {
		predicted := c.predict(g)
		if predicted.outcome != replies[i].Outcome() ||
			predicted.outcome == "imported" && predicted.counts != testkit.Convert[importCounts](t, replies[i].Data) {
			continue
		}
		next := g
		if len(predicted.writes) > 0 {
			next = predicted.writes[len(predicted.writes)-1].withNewCarID()
		}
		otherCalls := slices.Delete(slices.Clone(calls), i, i+1)
		otherReplies := slices.Delete(slices.Clone(replies), i, i+1)
		if hasOrder(t, next, otherCalls, otherReplies, stored) {
			return true
		}
	}
	return false
}

// withNewCarID gives a car that was just added a negative id, which tells it from the next new one.
func (g garage) withNewCarID() garage {
	g = g.clone()
	if i := g.carIndex(0); i >= 0 {
		for _, c := range g.Cars {
			g.Cars[i].ID = min(g.Cars[i].ID, c.ID)
		}
		g.Cars[i].ID--
		for j, fill := range g.Fills {
			g.Fills[j].CarID = cmp.Or(fill.CarID, g.Cars[i].ID)
		}
	}
	return g
}

// isStoredAs allows any ids for new records.
// It leaves out a car's mileage, which the local garage lowers and the model does not.
func (g garage) isStoredAs(stored garage) bool {
	return slices.EqualFunc(g.Cars, stored.Cars, func(want, got car) bool {
		return (want.ID < 0 || want.ID == got.ID) && want.Name == got.Name && want.Initial == got.Initial
	}) && slices.EqualFunc(g.Fills, stored.Fills, func(want, got models.Expense) bool {
		return cmp.Or(want.ID, got.ID) == got.ID && g.carIndex(want.CarID) == stored.carIndex(got.CarID) &&
			want.ExpenseValues == got.ExpenseValues
	})
}
