package faults

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func TestRepliesTellTheTruthOnABadNetwork(t *testing.T) {
	t.Parallel()
	// Sequences mostly wait, for timeouts and between retries, so several run side by side.
	sequences, steps := testkit.Size(16, 8, 8), testkit.Size(12, 60, 500)
	if testkit.Race { // there a server is slow to start, and the sequences are busy rather than waiting
		sequences, steps = 4, 2*steps
	}
	seen := &tally{counts: map[string]int{}, required: requiredEvents()}
	var running sync.WaitGroup
	for number := range sequences {
		running.Go(func() {
			t.Run(strconv.Itoa(number), func(sub *testing.T) {
				s := newSequence(sub, number, seen)
				// Chance may leave out a rare event, so the sequences go on until it has come.
				for step := 0; !t.Failed() && (step < steps || step < steps+1000 && len(seen.missing()) > 0); step++ {
					s.step()
				}
			})
		})
	}
	running.Wait()
	if missing := seen.missing(); len(missing) > 0 && !t.Failed() {
		t.Errorf("these never happened: %q", missing)
	}
	for _, event := range slices.Sorted(maps.Keys(seen.counts)) {
		t.Logf("%6d %s", seen.counts[event], event)
	}
}

func requiredEvents() []string {
	events := []string{
		"add_car: added", "add_car: already_exists", "update_car: ok", "delete_car: ok", "delete_car: refused",
		"add_expense: added", "add_expense: already_exists", "add_expense: refused",
		"update_expense: ok", "delete_expense: ok",
		"import_expenses: imported", "get_cars: ok", "get_expenses: ok", "get_fuel_report: ok",
		"not_found", "rate_limited", "unavailable", "outcome_unknown, stored: true", "outcome_unknown, stored: false",
		"an import stopped half-way", "a forgotten fill", "a retry",
	}
	for _, fault := range new(network).faults() {
		events = append(events, "write: "+fault.name)
	}
	return events
}

// sequence makes random calls over a bad network, and after each looks at QAuto over a good one.
type sequence struct {
	t               *testing.T
	hosted          *testkit.Hosted
	network         *network
	client, witness *testkit.Client
	next            func() call
	seen            *tally

	model      garage
	lastFailed bool
}

func newSequence(t *testing.T, number int, seen *tally) *sequence {
	faults := &network{random: testkit.Random(t, 2*number+1)}
	s := &sequence{t: t, hosted: testkit.NewHosted(t), network: faults, seen: seen}
	account := s.hosted.Account(t, driver).With(testkit.Settings{"LOG_LEVEL": "ERROR"})
	s.client = testkit.InProcess(t, account.With(testkit.Settings{"QAUTO_TIMEOUT": "0.5"}))
	s.witness = testkit.InProcess(t, account)

	random, made := testkit.Random(t, 2*number), []call{}
	s.next = func() call {
		switch chance := random.Float64(); {
		case s.lastFailed && chance < 0.7:
			seen.add("a retry")
		case len(made) > 0 && chance < 0.15: // a repeat of one of the last few
			made = append(made, pick(random, made[max(0, len(made)-3):]...))
		default:
			made = append(made, randomCall(random, s.model))
		}
		return made[len(made)-1]
	}
	return s
}

func (s *sequence) step() {
	c := s.next()
	predicted := c.predict(s.model)

	s.hosted.Intercept(s.network.intercept)
	reply := s.client.Call(c.tool, c.args)
	s.hosted.Intercept(nil)
	struck := s.network.settle()
	stored := storedIn(s.witness)

	if !s.isTruthful(reply, predicted, struck, stored) || s.t.Failed() {
		s.t.Fatalf("%s %v\nfaults: %q\nreply: %s\npredicted: %s\nbefore: %v\nafter:  %v",
			c.tool, c.args, struck, reply.Text, predicted.outcome, s.model, stored)
	}
	s.seen.add(append(struck, "calls", reply.Outcome(), c.tool+": "+reply.Outcome())...)
	if c.tool == "add_expense" && reply.Status == "added" && stored.hasLaterThan(stored.Fills[len(stored.Fills)-1]) {
		s.seen.add("a forgotten fill")
	}
	s.model, s.lastFailed = stored, reply.Outcome() != predicted.outcome
}

// isTruthful allows only the garage that the reply claims. So a record that is stored twice fails too.
func (s *sequence) isTruthful(reply testkit.Reply, predicted prediction, struck []string, stored garage) bool {
	stages := append([]garage{s.model}, predicted.writes...)
	reached := func(stage int) bool { return stage < len(stages) && stages[stage].describes(stored) }
	if reply.Outcome() == predicted.outcome {
		if predicted.checkData != nil {
			predicted.checkData(s.t, reply)
		}
		return reached(len(stages)-1) && showsStoredRecord(s.t, reply, stored)
	}

	// On a busy machine a request can time out by itself.
	disturbed := len(struck) > 0 || strings.Contains(reply.Message, "QAUTO_TIMEOUT")
	claimed := writesAdmitted(reply.Message, stages)
	if claimed > 0 {
		s.seen.add("an import stopped half-way")
	}
	switch reply.Code {
	case models.OutcomeUnknown:
		s.seen.add(fmt.Sprint("outcome_unknown, stored: ", !reached(claimed)))
		return disturbed && (reached(claimed) || reached(claimed+1))
	case models.Unavailable, models.RateLimited, models.NotSignedIn:
		return disturbed && (reached(claimed) || reached(claimed+1) && slices.Contains(struck, "write: "+falseRefusal))
	}
	return false
}

// showsStoredRecord checks the record in a reply that says it is there.
func showsStoredRecord(t *testing.T, reply testkit.Reply, stored garage) bool {
	switch {
	case reply.Status != "added" && reply.Status != "already_exists":
		return true
	case reply.CarID != "":
		return slices.Contains(stored.Cars, carsOf([]models.Car{testkit.Convert[models.Car](t, reply.Data)})[0])
	}
	return slices.Contains(stored.Fills, testkit.Convert[models.Expense](t, reply.Data))
}

// writesAdmitted reads from a failure how many of its writes were stored. Only an import has any:
// it names the car that it made, with its id, and gives the fills as "5 of 20".
func writesAdmitted(message string, stages []garage) (writes int) {
	makesCar := len(stages) > 1 && len(stages[1].Cars) > len(stages[0].Cars)
	if nameAndID := regexp.MustCompile(importedModel + `\D*\d{4}`); makesCar && nameAndID.MatchString(message) {
		writes++
	}
	if match := regexp.MustCompile(`(\d+) of \d+`).FindStringSubmatch(message); match != nil {
		fills, _ := strconv.Atoi(match[1]) // digits
		writes += fills
	}
	return writes
}

// tally counts what happened in all sequences.
type tally struct {
	mu       sync.Mutex
	counts   map[string]int
	required []string
}

func (t *tally) add(events ...string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, event := range events {
		t.counts[event]++
	}
}

func (t *tally) missing() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(t.required), func(event string) bool { return t.counts[event] > 0 })
}
