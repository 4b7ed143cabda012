package faults

import (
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
	t.Logf("%d kills, %d fills, %d of them stored by a call that was never answered", 2*lives, len(stored), writers[0].unanswered+writers[1].unanswered)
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

func TestImportKilledHalfWayEndsWithEachFillOnce(t *testing.T) {
	t.Parallel()
	settings, random, kills := newGarageFile(t), testkit.Random(t, 0), testkit.Size(2, 4, 15)
	args := testkit.Args{"brand": "Audi", "model": "TT", "apply": true}

	var fills []models.Expense
	stored := 0
	for range kills {
		fills = history(stored + testkit.Size(300, 1500, 3000)) // always enough left for the kill to come first
		args["text"] = csvOf(fills)
		client, process := start(t, settings)
		killAt, reported := 1+random.IntN(50), make(chan int, 1)
		client.OnProgress = func(done, _ float64) {
			if int(done) >= killAt && len(reported) == 0 {
				reported <- int(done)
				_ = process.Kill() // a failure shows as an import that ends
			}
		}
		if reply, err := client.Try(t.Context(), "import_expenses", args); err == nil {
			t.Fatalf("the import ended before the kill: %s", reply.Message)
		}
		log := logOf(testkit.Stdio(t, settings))
		if promised := stored + <-reported; len(log) < promised {
			t.Errorf("progress told of %d fills, and %d are stored", promised, len(log))
		}
		stored = len(log)
		testkit.Equal(t, log, fills[:stored])
	}

	client := testkit.Stdio(t, settings)
	summary := testkit.Convert[models.ImportSummary](t, client.Want("imported", "import_expenses", args).Data)
	testkit.Equal(t, []int{summary.AlreadyPresent, summary.Added, len(client.Cars())}, []int{stored, len(fills) - stored, 1})
	testkit.Equal(t, logOf(client), fills)
}

// A host that gives up on a slow import may start another server and run it again, beside the first.
func TestTheSameImportInTwoProcessesAtOnce(t *testing.T) {
	t.Parallel()
	settings, fills := newGarageFile(t), history(testkit.Size(100, 400, 2000))
	clients := []*testkit.Client{testkit.Stdio(t, settings), testkit.Stdio(t, settings)}
	clients[0].Want("added", "add_car", testkit.Args{"brand": "Audi", "model": "TT", "mileage": 5000})
	clients[1].Cars()

	summaries := make([]models.ImportSummary, len(clients))
	var running sync.WaitGroup
	for i, client := range clients {
		running.Go(func() {
			summaries[i] = testkit.Convert[models.ImportSummary](t, client.Want("imported", "import_expenses", testkit.Args{"text": csvOf(fills), "apply": true}).Has(`{"refused":0}`).Data)
		})
	}
	running.Wait()
	testkit.Equal(t, summaries[0].Added+summaries[1].Added, len(fills))
	testkit.Equal(t, logOf(clients[0]), fills)
}
