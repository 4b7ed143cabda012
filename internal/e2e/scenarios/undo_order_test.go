package scenarios

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
	"qauto-mcp/internal/testkit/pgtest"
)

// records has each of an account's records as JSON, without the fields that follow from other records.
type records map[string]string

func readRecords(t *testing.T, c *testkit.Client) records {
	all := records{}
	keep := func(kind string, list []args, following ...string) {
		for _, record := range list {
			for _, field := range following {
				delete(record, field)
			}
			text, _ := json.Marshal(record) // it was read from JSON
			all[fmt.Sprint(kind, " ", record["id"])] = string(text)
		}
	}
	read := func(tool string, arguments args) json.RawMessage { return c.Want("ok", tool, arguments).Data }
	type page struct{ Expenses, Costs []args }
	keep("fill", testkit.Convert[page](t, read("get_expenses", args{"limit": 500})).Expenses)
	keep("cost", testkit.Convert[page](t, read("get_costs", args{"limit": 500})).Costs)
	keep("car", testkit.Convert[[]args](t, read("get_cars", nil)),
		"mileage", "updatedMileageAt", "initialMileage", "carCreatedAt")
	keep("account", []args{testkit.Convert[args](t, read("get_account", nil))}, "currencyIsDefault")
	for _, reminder := range testkit.Convert[[]models.Reminder](t, read("get_reminders", nil)) {
		all[fmt.Sprint("reminder ", reminder.ID)] = fmt.Sprint(reminder.CarID, reminder.Title, reminder.EveryDistance)
	}
	return all
}

// madeChange is what the test has seen a change do.
type madeChange struct {
	id            string
	before, after records
}

// undoneIn returns the records after the change is taken back. It fails the test if that overwrites a later change.
func (c madeChange) undoneIn(t *testing.T, now records) records {
	want := maps.Clone(now)
	for _, side := range []records{c.before, c.after} {
		for name := range side {
			if c.before[name] == c.after[name] {
				continue
			}
			if now[name] != c.after[name] {
				t.Errorf("the undo of %s overwrote %s: %s", c.id, name, now[name])
			}
			want[name] = c.before[name]
		}
	}
	maps.DeleteFunc(want, func(_, record string) bool { return record == "" })
	return want
}

func TestUndoInAnyOrderLosesNothingThatItDidNotName(t *testing.T) {
	t.Parallel()
	for name, newDatabase := range map[string]func(testing.TB) string{
		"SQLite":     testkit.NewDatabase,
		"PostgreSQL": func(t testing.TB) string { return pgtest.Start(t).NewDatabase(t) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			settings := testkit.Settings{"QAUTO_DATABASE": newDatabase(t)}
			undoAtRandom(t, [2]*testkit.Client{testkit.Stdio(t, settings), testkit.Stdio(t, settings)})
		})
	}
}

func undoAtRandom(t *testing.T, processes [2]*testkit.Client) {
	random, now := testkit.Random(t, 1), readRecords(t, processes[0])
	var changes []madeChange
	outcomes := map[string]int{}
	for range testkit.Size(100, 400, 2000) {
		c, before := processes[random.IntN(2)], now
		if len(changes) < 10 || random.IntN(2) == 0 {
			writes := randomWrites(random, c)
			tool := slices.Sorted(maps.Keys(writes))[random.IntN(len(writes))]
			reply := c.Call(tool, writes[tool])
			if now = readRecords(t, c); reply.ChangeID != "" {
				changes = append(changes, madeChange{reply.ChangeID, before, now})
			}
			continue
		}

		at := len(changes) - 1 - random.IntN(min(len(changes), 15))
		reply, want := undoInBoth(t, processes, changes[at].id), before
		now = readRecords(t, c)
		switch isNamed := func(later madeChange) bool { return strings.Contains(reply.Message, later.id) }; {
		case reply.ChangeID != "":
			outcomes["undone"]++
			want = changes[at].undoneIn(t, before)
			changes = append(changes, madeChange{reply.ChangeID, before, now})
		case reply.Status == "undone":
			outcomes["repeated"]++
		case reply.Code == models.Refused && slices.ContainsFunc(changes[at+1:], isNamed):
			outcomes["refused"]++
		default:
			t.Errorf("want a refusal that names a later change, got %s", reply.Text)
		}
		if diff := cmp.Diff(want, now); diff != "" {
			t.Fatalf("%s (-want +got)\n%s", reply.Text, diff)
		}
	}
	if len(outcomes) < 3 {
		t.Errorf("too few outcomes were met: %v", outcomes)
	}
}

// undoInBoth sends one undo from both processes at once, and returns the reply of the one that wrote, if any did.
func undoInBoth(t *testing.T, processes [2]*testkit.Client, id string) testkit.Reply {
	var replies [2]testkit.Reply
	var calls sync.WaitGroup
	for i, c := range processes {
		calls.Go(func() {
			var err error
			if replies[i], err = c.Try(t.Context(), "undo", args{"changeId": id, "apply": true}); err != nil {
				t.Error(err)
			}
		})
	}
	calls.Wait()
	if replies[0].Status != replies[1].Status || replies[0].ChangeID != "" && replies[1].ChangeID != "" {
		t.Errorf("one undo gave\n%s\n%s", replies[0].Text, replies[1].Text)
	}
	if replies[0].ChangeID != "" {
		return replies[0]
	}
	return replies[1]
}
