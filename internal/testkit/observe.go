package testkit

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

// Probe gets a route for operators, such as /ready.
func (p *Process) Probe(t testing.TB, route string) (status int, body string) {
	t.Helper()
	// A compressor, or a connection left open, would show in the figures of /metrics.
	client := http.Client{Transport: &http.Transport{DisableCompression: true, DisableKeepAlives: true}}
	response, err := client.Get(strings.TrimSuffix(p.URL, "/mcp") + route)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, string(text)
}

// Gauge returns the value of a metric that has no labels.
func (p *Process) Gauge(t testing.TB, name string) int {
	t.Helper()
	_, metrics := p.Probe(t, "/metrics")
	return numberAfter(t, metrics, "\n"+name+" ")
}

// CapMemory fails the test if a running process has ever held more than this many MiB.
// Only Linux tells, and under the race detector the figure means nothing.
func CapMemory(t testing.TB, process *os.Process, mostMiB int) {
	t.Helper()
	if runtime.GOOS != "linux" || Race {
		return
	}
	// Unlike rusage, this leaves out what the parent held when it started the process.
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.Pid))
	if err != nil {
		t.Fatal(err)
	}
	peak := numberAfter(t, string(status), "VmHWM:") >> 10
	t.Logf("peak memory: %d MiB", peak)
	if peak > mostMiB {
		t.Errorf("that is over the cap of %d MiB", mostMiB)
	}
}

func numberAfter(t testing.TB, text, label string) int {
	t.Helper()
	_, rest, found := strings.Cut(text, label)
	if !found {
		t.Fatalf("no %q in: %s", label, text)
	}
	number, err := strconv.ParseFloat(strings.Fields(rest)[0], 64)
	if err != nil {
		t.Fatal(err)
	}
	return int(number)
}
