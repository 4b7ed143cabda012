package faults

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func newGarageFile(t *testing.T) testkit.Settings {
	return testkit.Settings{"QAUTO_DATABASE": filepath.Join(t.TempDir(), "garage.db")}
}

// start is testkit.Stdio for a test that needs the process too.
func start(t *testing.T, settings testkit.Settings) (*testkit.Client, *os.Process) {
	t.Helper()
	command := testkit.Command(t, settings)
	client := testkit.Connect(t, &mcp.CommandTransport{Command: command}, "")
	return client, command.Process
}

func TestTwoProcessesKilledAtRandomLoseNothing(t *testing.T) {
	t.Parallel()
	settings, lives := newGarageFile(t), testkit.Size(2, 12, 100)
	owner := testkit.Stdio(t, settings)
	owner.Want("added", "add_car", testkit.Args{"brand": "Audi", "model": "TT", "mileage": 100})
	owner.Want("ok", "update_car", testkit.Args{"car": "audi", "ownedSince": fillOn(0).ReportedAt})
	must(t, owner.Close())

	// Both log fills of the same car, one on even days and one on odd.
	writers := []*writer{{day: 0, random: testkit.Random(t, 0)}, {day: 1, random: testkit.Random(t, 1)}}
	var running sync.WaitGroup
	for _, w := range writers {
		running.Go(func() {
			for life := 0; life < lives && !t.Failed(); life++ {
				t.Run("life", func(t *testing.T) { w.writeUntilKilled(t, settings) })
			}
		})
	}
	running.Wait()

	stored := logOf(testkit.InProcess(t, settings))
	var want []models.Expense
	for _, w := range writers {
		want = append(want, w.acknowledged...)
		if slices.Contains(stored, fillOn(w.day)) { // the last kill may have come after the commit
			want = append(want, fillOn(w.day))
		}
	}
	slices.SortFunc(want, models.OldestFirst)
	testkit.Equal(t, stored, want)
	t.Logf("%d kills, %d fills, %d of them stored by a call that was never answered",
		2*lives, len(stored), writers[0].unanswered+writers[1].unanswered)
}

type writer struct {
	random       *rand.Rand
	day          int
	acknowledged []models.Expense
	unanswered   int
}

// writeUntilKilled starts with the call that the last kill cut off, as a user would.
func (w *writer) writeUntilKilled(t *testing.T, settings testkit.Settings) {
	client, process := start(t, settings)
	killAfter, delay := w.random.IntN(20), time.Duration(w.random.Int64N(int64(10*time.Millisecond)))
	for calls := 0; ; calls++ {
		args := argsOf(fillOn(w.day))
		args["force"] = true // one writer may get far ahead of the other
		reply, err := client.Try(t.Context(), "add_expense", args)
		switch {
		case err != nil && calls > killAfter:
			return
		case calls == 0 && reply.Status == "already_exists":
			w.unanswered++
		case reply.Status != "added":
			t.Fatalf("day %d: %s %v", w.day, reply.Text, err)
		}
		w.acknowledged, w.day = append(w.acknowledged, fillOn(w.day)), w.day+2
		if calls == killAfter {
			time.AfterFunc(delay, func() { _ = process.Kill() }) // it has ended if the test has failed
		}
	}
}

func TestAnImportIsWholeOrNothing(t *testing.T) {
	t.Parallel()
	fills := history(testkit.Size(3000, 20_000, 20_000))
	args := testkit.Args{"brand": "Audi", "model": "TT", "apply": true, "text": csvOf(fills)}
	for name, newDatabase := range databases {
		for _, end := range []string{"killed", "cancelled"} {
			t.Run(name+"/"+end, func(t *testing.T) {
				t.Parallel()
				settings := newDatabase(t)
				client, process := start(t, settings)
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				stop := sync.OnceFunc(cancel)
				if end == "killed" {
					stop = sync.OnceFunc(func() { _ = process.Kill() }) // a failure shows as an import that ends
				}
				client.OnProgress = func(done, total float64) {
					if done >= total-1 { // all rows are sent, so the transaction is starting
						stop()
					}
				}
				_, err := client.Try(ctx, "import_expenses", args)
				_ = client.Close() // this waits for the process, which may be dead

				next := testkit.Stdio(t, settings)
				cars := len(next.Cars())
				t.Logf("the import ended with %v, and left %d cars", err, cars)
				next.Want("ok", "get_expenses", nil).Has(fmt.Sprintf(`{"total":%d}`, cars*len(fills)))
				next.Want("imported", "import_expenses", args).Has(fmt.Sprintf(`{"alreadyPresent":%d}`, cars*len(fills)))
				testkit.Equal(t, len(next.Cars()), 1)
				testkit.Equal(t, logOf(next), fills)
			})
		}
	}
}
