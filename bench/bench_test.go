package main

import (
	"encoding/json"
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"
	"time"

	"qauto-mcp/bench/peers/peer"
)

func TestEveryGoServerIsMeasuredInEveryWay(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("CPU time and memory are read from Linux")
	}
	backend := startBackend()
	defer backend.Close()
	l, r := lab{dir: t.TempDir(), backendURL: backend.URL + "/api"}, newResults()
	if err := l.build(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, measure := range []string{addMeasure, httpMeasure, stdioMeasure, startMeasure} {
		if err := l.measureRound(t.Context(), measure, l.goServers(), 20*time.Millisecond, r); err != nil {
			t.Fatal(err)
		}
	}
	if err := l.measureJobs(t.Context(), 20, r); err != nil {
		t.Fatal(err)
	}
	if err := l.measureLogbook(t.Context(), 200, r.logbook); err != nil { // 100 days hold the month before last
		t.Fatal(err)
	}
	if err := l.measureFiles(t.Context(), 2*oneFileMiB, r.files); err != nil {
		t.Fatal(err)
	}
	wantedRows := map[*table]int{
		r.files:  2,
		r.adding: 2, r.http: 4, r.newHTTP: 2, r.stdio: 4, r.start: 5, r.jobs: 7, r.small: 3, r.logbook: 6,
	}
	for measured, rows := range wantedRows {
		if len(measured.rows) != rows {
			t.Errorf("%s has the rows %q, want %d", measured.title, measured.rows, rows)
		}
		for _, row := range measured.rows {
			for _, column := range measured.columns {
				// So short a job may add no memory.
				if got := measured.median(row, column); got <= 0 && column != addedMemory {
					t.Errorf("%s: %s has %v for %s", measured.title, row, got, column)
				}
			}
		}
	}
}

func TestOnlyTheRightReplyCounts(t *testing.T) {
	cars, err := json.Marshal(peer.Cars{Status: "ok", Data: tenCars()})
	if err != nil {
		t.Fatal(err)
	}
	answeredBy := func(reply string) error {
		c := client{exchange: func([]byte) ([]byte, error) { return []byte(reply), nil }}
		return c.getCars()
	}
	right := fmt.Sprintf(`{"id":1,"result":{"content":[{"text":%q}],"structuredContent":%[1]s}}`, cars)
	if err := answeredBy(right); err != nil {
		t.Fatal(err)
	}
	for fault, change := range map[string][2]string{
		"another call's id": {`{"id":1,`, `{"id":2,`},
		"a protocol error":  {`"result"`, `"error"`},
		"a tool error":      {`"content"`, `"isError":true,"content"`},
		"no text":           {`"text"`, `"data"`},
		"no structure":      {`"structuredContent"`, `"_meta"`},
		"a wrong last car":  {`48009`, `48010`},
	} {
		if answeredBy(strings.ReplaceAll(right, change[0], change[1])) == nil {
			t.Errorf("a reply with %s was counted", fault)
		}
	}
}

func TestAFillThatIsNotAddedDoesNotCount(t *testing.T) {
	const reply = `{"id":1,"result":{"content":[{"text":"Done."}],"structuredContent":{"status":%q}}}`
	for status, counts := range map[string]bool{"added": true, "already_exists": false} {
		c := client{exchange: func([]byte) ([]byte, error) { return fmt.Appendf(nil, reply, status), nil }}
		if err := addFills(&c, 0, 1); (err == nil) != counts {
			t.Errorf("the status %s gave the error %v", status, err)
		}
	}
}

func TestRatioIsTakenWithinEachRound(t *testing.T) {
	measured := newTable("Title", "Server", cpuPerCall)
	for _, round := range [][2]float64{{1, 2}, {10, 20}, {30, 3}} {
		measured.add("a", sample{cpuPerCall: round[0]})
		measured.add("b", sample{cpuPerCall: round[1]})
	}
	if got := measured.ratio("a", "b", cpuPerCall); got != 0.5 {
		t.Errorf("got %v, want 0.5", got)
	}
	var out strings.Builder
	measured.print(&out)
	want := "\n### Title\n\n| Server | CPU per call, µs |\n|---|---|\n" +
		"| a | 10.0 (1.00–30.0) |\n| b | 3.00 (2.00–20.0) |\n"
	if out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}

func TestOnlyAMissedMustFailsTheRun(t *testing.T) {
	for _, c := range []struct {
		goal   goal
		missed int
		row    string
	}{
		{goal{"at the limit", 5, 5, 3}, 0, "| at the limit | 5.00 | ≤ 5, met | ≤ 3, **missed** |"},
		{goal{"past it", 0.61, 0.6, 0}, 1, "| past it | 0.61 | ≤ 0.6, **missed** |  |"},
		{goal{"only reported", 9, 0, 0}, 0, "| only reported | 9.00 |  |  |"},
		{goal{"no figure", math.NaN(), 15, 0}, 1, "| no figure | NaN | ≤ 15, **missed** |  |"},
	} {
		var out strings.Builder
		if missed := printGoals(&out, []goal{c.goal}); missed != c.missed || !strings.Contains(out.String(), c.row) {
			t.Errorf("got %d missed and %s\nwant %d and %s", missed, &out, c.missed, c.row)
		}
	}
}
