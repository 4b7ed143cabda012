package faults

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"qauto-mcp/internal/testkit"
)

func TestSoakLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("/metrics counts open files on Linux")
	}
	server := testkit.ServeHTTP(t, testkit.Settings{"MCP_FALLBACK_ACCOUNT": "off", "GOGC": "100"})
	s := &soak{t: t, server: server, crowd: testkit.NewCrowd(t, server.URL)}
	for worker := range soakWorkers {
		s.expect("ok", nil, "signup", testkit.Args{
			"name": "Test", "lastName": "Driver", "email": emailOf(worker), "password": testkit.Password,
		})
	}
	// The server's caches may grow until they are full: with 4096 wrong passwords,
	// and with 10,000 emails or all that there are.
	s.run(testkit.Size(4, 45, 150))
	before := s.atRest(math.MaxInt)
	s.run(testkit.Size(6, 65, 600))
	after := s.atRest(before.goroutines + 2) // those that serve /metrics come and go

	t.Logf("%d requests; warmed up: %+v; at the end: %+v", s.requests.Load(), before, after)
	const (
		spareFiles   = 16  // the database's pool may open its last connections late
		spareHeapKiB = 512 // about 70 bytes a request; a small run does not fill the caches, so it skips this check
	)
	if after.files > before.files+spareFiles ||
		after.heapKiB > before.heapKiB+spareHeapKiB && testkit.Large() && !testkit.Race {
		t.Error("the server grew")
	}
}

const soakWorkers = 4

func emailOf(worker int) string { return fmt.Sprintf("driver%d@example.com", worker) }

type soak struct {
	t                *testing.T
	server           *testkit.Process
	crowd            *testkit.Crowd
	rounds, requests atomic.Int64
}

func (s *soak) expect(outcome string, headers map[string]string, tool string, args testkit.Args) testkit.Reply {
	s.requests.Add(1)
	reply := s.crowd.Call(headers, tool, args)
	if reply.Outcome() != outcome {
		s.t.Errorf("%s: want %s, got %s", tool, outcome, reply.Text)
	}
	return reply
}

func (s *soak) run(rounds int) {
	end := s.rounds.Load() + int64(rounds)
	var running sync.WaitGroup
	for worker := range soakWorkers {
		running.Go(func() {
			for round := s.rounds.Add(1); round <= end && !s.t.Failed(); round = s.rounds.Add(1) {
				s.round(emailOf(worker), round)
			}
		})
	}
	running.Wait()
}

// round leaves the garage as it found it.
func (s *soak) round(email string, round int64) {
	const guesses = 100
	for i := range guesses {
		number := int(round)*guesses + i
		stranger := fmt.Sprintf("stranger%d@example.com", number%testkit.Size(1000, 1000, math.MaxInt))
		wrong := map[string]string{"X-QAuto-Email": stranger, "X-QAuto-Password": fmt.Sprint("Wrong", number)}
		s.expect("not_signed_in", wrong, "get_cars", nil)
	}
	headers := testkit.Credentials(email)
	if round%10 == 0 {
		signedIn := s.expect("ok", nil, "signin", testkit.Args{"email": email, "password": testkit.Password})
		handle := testkit.Args{"session": testkit.Convert[struct{ Session string }](s.t, signedIn.Data).Session}
		s.expect("ok", nil, "signout", handle)
		s.expect("not_signed_in", nil, "get_cars", handle)
	}
	s.expect("imported", headers, "import_expenses", testkit.Args{
		"brand": "Audi", "model": "TT", "text": csvOf(history(3)), "apply": true,
	})
	s.expect("added", headers, "add_expense", argsOf(fillOn(3)))
	for _, tool := range []string{"get_cars", "get_expenses", "get_fuel_report", "export_expenses"} {
		s.expect("ok", headers, tool, nil)
	}
	s.expect("invalid_input", headers, "add_expense", testkit.Args{"mileage": "far"})
	s.expect("ok", headers, "delete_car", testkit.Args{"car": "audi", "withExpenses": true})
	unknownMethod := fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"unknown%d"}`, round)
	for _, broken := range []string{"{", messageOfDepth(65), unknownMethod} {
		s.requests.Add(1)
		s.crowd.Post(nil, strings.NewReader(broken))
	}
	s.crowd.Leave()
}

type usage struct{ goroutines, files, heapKiB int }

// atRest waits until no more than this many goroutines are left, and measures the server.
func (s *soak) atRest(mostGoroutines int) usage {
	s.crowd.Leave()
	least := usage{math.MaxInt, math.MaxInt, math.MaxInt}
	// Reading /metrics makes garbage, so in time it brings on collections,
	// after which the goal under GOGC=100 is twice the live heap.
	const collections = 5
	enough := s.server.Gauge(s.t, "go_gc_duration_seconds_count") + collections
	testkit.Eventually(s.t, fmt.Sprintf("the server to be back at %d goroutines", mostGoroutines), func() bool {
		collected := s.server.Gauge(s.t, "go_gc_duration_seconds_count") >= enough
		least = usage{
			goroutines: min(least.goroutines, s.server.Gauge(s.t, "go_goroutines")),
			files:      min(least.files, s.server.Gauge(s.t, "process_open_fds")),
			heapKiB:    min(least.heapKiB, s.server.Gauge(s.t, "go_memstats_next_gc_bytes")/2>>10),
		}
		return collected && least.goroutines <= mostGoroutines
	})
	return least
}
