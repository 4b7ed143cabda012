package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"
)

// startsPerRound is more than one because a start is short, and so is noisy.
const startsPerRound = 5

// results is everything that one run measures.
type results struct {
	http, newHTTP, stdio, start, jobs, small, flood *table
	otherAccounts                                   float64
}

func newResults() results {
	load := []metric{cpuPerCall, callRate, p50, p99, peakMemory}
	return results{
		http:    newTable(fmt.Sprintf("HTTP, %d clients", httpClients), "Server", load...),
		newHTTP: newTable(fmt.Sprintf("HTTP, %d clients on protocol %s", httpClients, newProtocol), "Server", load...),
		stdio:   newTable("stdio, one call at a time", "Server", load...),
		start:   newTable("Start to `tools/list` on stdio", "Server", wallTime, cpuSpent, idleMemory),
		jobs:    newTable("Long fuel logs on the local garage", "Call", wallTime, cpuSpent, addedMemory, peakMemory),
		small:   newTable("Small calls on a long log", "Call", cpuPerCall),
		flood:   newTable(fmt.Sprintf("A light user's `get_cars` beside a flood from %d connections", floodConnections), "Light user", p50, p99),
	}
}

func (l lab) measureRounds(ctx context.Context, servers []server, o options) (r results, err error) {
	r = newResults()
	for round := range o.rounds {
		fmt.Fprintf(os.Stderr, "Round %d of %d\n", round+1, o.rounds)
		if err := l.measureServers(ctx, servers, o.duration, r); err != nil {
			return r, err
		}
		if err := l.measureFlood(ctx, o.duration, r.flood); err != nil {
			return r, err
		}
		for _, fills := range []int{shortLog, longLog} {
			if err := l.measureJobs(ctx, fills, r); err != nil {
				return r, err
			}
		}
	}
	fmt.Fprintln(os.Stderr, "Among other accounts")
	r.otherAccounts, err = measureOtherAccounts(ctx, o.duration)
	return r, err
}

// measureServers measures every server in each way, one server at a time.
func (l lab) measureServers(ctx context.Context, servers []server, duration time.Duration, r results) error {
	speakNewProtocol := slices.DeleteFunc(slices.Clone(servers), func(s server) bool { return s.name != ours && s.name != typedSDK })
	withLocal := slices.Insert(slices.Clone(servers), 1, l.localGarage("start.db"))
	// Python is so slow to start that once is enough.
	quickStarters := slices.DeleteFunc(slices.Clone(withLocal), func(s server) bool { return s.name == python })

	for _, step := range []struct {
		into    *table
		servers []server
		measure func(server) (sample, error)
	}{
		{r.http, servers, func(s server) (sample, error) { return l.measureHTTP(ctx, s, usualProtocol, duration) }},
		{r.newHTTP, speakNewProtocol, func(s server) (sample, error) { return l.measureHTTP(ctx, s, newProtocol, duration) }},
		{r.stdio, servers, func(s server) (sample, error) { return l.measureStdio(ctx, s, duration/2) }},
		{r.start, append(withLocal, slices.Repeat(quickStarters, startsPerRound-1)...), func(s server) (sample, error) { return l.measureStart(ctx, s) }},
	} {
		for _, s := range step.servers {
			measured, err := step.measure(s)
			if err != nil {
				return err
			}
			step.into.add(s.name, measured)
		}
	}
	return nil
}
