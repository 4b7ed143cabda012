// Package classroom tests one server for a whole class: many callers at once, on two replicas that share PostgreSQL.
// The tests are seeded. They take -seed N, and -large or -long for a larger size.
package classroom

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"qauto-mcp/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const sharedSecret = "the secret that both replicas share"

// together runs work for each number at once, and ends the test if any of it failed.
func together(t *testing.T, count int, work func(i int)) {
	var running sync.WaitGroup
	for i := range count {
		running.Go(func() { work(i) })
	}
	running.Wait()
	if t.Failed() {
		t.FailNow()
	}
}

func handleIn(t *testing.T, reply testkit.Reply) string {
	return testkit.Convert[struct{ Session string }](t, reply.Data).Session
}

func headersOf(email, password string) map[string]string {
	return map[string]string{"X-QAuto-Email": email, "X-QAuto-Password": password}
}

// wrongPassword is strong enough that the server must hash it to refuse it.
func wrongPassword(number int) string { return fmt.Sprint("Wrong", 10000+number) }

func inFlight(t *testing.T, server *testkit.Process) int {
	return server.Gauge(t, "qauto_mcp_http_requests_in_flight")
}

func dailyLog(fills int) string {
	var log strings.Builder
	log.WriteString("Date,Odometer (km),Litres,Total cost\n")
	for day := range fills {
		fmt.Fprintf(&log, "%s,%d,6,9\n", time.Date(2000, 1, 1+day, 0, 0, 0, 0, time.UTC).Format(time.DateOnly), 1000+90*day)
	}
	return log.String()
}
