package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"
)

// The measures, as -only names them.
const (
	addMeasure      = "add"
	httpMeasure     = "http"
	stdioMeasure    = "stdio"
	startMeasure    = "start"
	floodMeasure    = "flood"
	logsMeasure     = "logs"
	logbookMeasure  = "logbook"
	filesMeasure    = "files"
	accountsMeasure = "accounts"
)

var allMeasures = []string{
	addMeasure, httpMeasure, stdioMeasure, startMeasure, floodMeasure, logsMeasure, logbookMeasure, filesMeasure,
	accountsMeasure,
}

// results is everything that one run measures.
type results struct {
	adding, http, newHTTP, stdio, start, jobs, small, logbook, files, flood *table
	otherAccounts                                                           float64
}

func newResults() results {
	load := []metric{cpuPerCall, callRate, p50, p99, peakMemory}
	flood := fmt.Sprintf("A light user's `get_cars` beside a flood from %d connections", floodConnections)
	return results{
		adding:  newTable("`add_expense` on stdio", "Server", cpuPerCall, callRate),
		http:    newTable(fmt.Sprintf("HTTP, %d clients", httpClients), "Server", load...),
		newHTTP: newTable(fmt.Sprintf("HTTP, %d clients on protocol %s", httpClients, newProtocol), "Server", load...),
		stdio:   newTable("stdio, one call at a time", "Server", load...),
		start:   newTable("Start to `tools/list` on stdio", "Server", wallTime, cpuSpent, idleMemory),
		jobs:    newTable("Long fuel logs on the local garage", "Call", wallTime, cpuSpent, addedMemory, peakMemory),
		small:   newTable("Small calls on a long log", "Call", cpuPerCall),
		logbook: newTable("Calls on a long logbook", "Call", cpuPerCall),
		files:   newTable("Calls beside attached files", "Call", cpuPerCall),
		flood:   newTable(flood, "Light user", p50, p99),
	}
}

// tables leaves out those of the measures that were not chosen.
func (r results) tables() []*table {
	all := []*table{r.adding, r.http, r.newHTTP, r.stdio, r.start, r.jobs, r.small, r.logbook, r.files, r.flood}
	return slices.DeleteFunc(all, func(t *table) bool { return len(t.rows) == 0 })
}

func (l lab) measureRounds(ctx context.Context, servers []server, o options) (r results, err error) {
	r = newResults()
	for round := range o.rounds {
		fmt.Fprintf(os.Stderr, "Round %d of %d\n", round+1, o.rounds)
		for _, measure := range o.measures {
			if err := l.measureRound(ctx, measure, servers, o.duration, r); err != nil {
				return r, err
			}
		}
	}
	if slices.Contains(o.measures, accountsMeasure) { // it is a Go benchmark, which repeats itself
		fmt.Fprintln(os.Stderr, "Among other accounts")
		r.otherAccounts, err = measureOtherAccounts(ctx, o.duration)
	}
	return r, err
}

func (l lab) measureRound(ctx context.Context, name string, servers []server, duration time.Duration, r results) error {
	switch name {
	case addMeasure:
		return l.measureAdding(ctx, r.adding)
	case httpMeasure:
		return l.measureProtocols(ctx, servers, duration, r)
	case stdioMeasure:
		return measureEach(servers, r.stdio, func(s server) (sample, error) { return l.measureStdio(ctx, s, duration/2) })
	case startMeasure:
		return measureEach(l.starters(servers), r.start, func(s server) (sample, error) { return l.measureStart(ctx, s) })
	case floodMeasure:
		return l.measureFlood(ctx, duration, r.flood)
	case logsMeasure:
		if err := l.measureJobs(ctx, shortLog, r); err != nil {
			return err
		}
		return l.measureJobs(ctx, longLog, r)
	case filesMeasure:
		if err := l.measureFiles(ctx, 0, r.files); err != nil {
			return err
		}
		return l.measureFiles(ctx, filesMiB, r.files)
	case logbookMeasure:
		if err := l.measureLogbook(ctx, shortLog, r.logbook); err != nil {
			return err
		}
		return l.measureLogbook(ctx, longLog, r.logbook)
	}
	return nil
}

func (l lab) measureProtocols(ctx context.Context, servers []server, duration time.Duration, r results) error {
	on := func(protocol string) func(server) (sample, error) {
		return func(s server) (sample, error) { return l.measureHTTP(ctx, s, protocol, duration) }
	}
	if err := measureEach(servers, r.http, on(usualProtocol)); err != nil {
		return err
	}
	lacksNewProtocol := func(s server) bool { return s.name != ours && s.name != typedSDK }
	return measureEach(slices.DeleteFunc(slices.Clone(servers), lacksNewProtocol), r.newHTTP, on(newProtocol))
}

// starters lists each server several times, because a start is short, and so is noisy.
// Python is so slow to start that once is enough.
func (l lab) starters(servers []server) []server {
	const startsPerRound = 5
	all := slices.Insert(slices.Clone(servers), 1, l.localGarage("start.db"))
	quick := slices.DeleteFunc(slices.Clone(all), func(s server) bool { return s.name == python })
	return append(all, slices.Repeat(quick, startsPerRound-1)...)
}

// measureEach measures one server at a time.
func measureEach(servers []server, into *table, measure func(server) (sample, error)) error {
	for _, s := range servers {
		measured, err := measure(s)
		if err != nil {
			return err
		}
		into.add(s.name, measured)
	}
	return nil
}
