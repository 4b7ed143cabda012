package main

import (
	"io"
	"strconv"
)

// goal is a figure with its upper limits. A limit of zero is none.
type goal struct {
	name      string
	measured  float64
	must, aim float64
}

func (r results) goals() []goal {
	goals := []goal{
		{"CPU per HTTP call, against the typed SDK server", r.http.ratio(ours, typedSDK, cpuPerCall), 0.6, 0},
		{"CPU per HTTP call, against the typed SDK server, both on protocol " + newProtocol, r.newHTTP.ratio(ours, typedSDK, cpuPerCall), 0, 0},
		{"CPU per HTTP call, against the floor", r.http.ratio(ours, floor, cpuPerCall), 5, 3},
		{"CPU per HTTP call, against mcp-go", r.http.ratio(ours, mcpGo, cpuPerCall), 0, 1},
		{"Start to `tools/list`, against the typed SDK server", r.start.ratio(ours, typedSDK, wallTime), 5, 2},
		{"Start to `tools/list` on the local garage, against the typed SDK server", r.start.ratio(oursLocal, typedSDK, wallTime), 5, 2},
		{"Idle memory on stdio, MiB", r.start.median(ours, idleMemory), 25, 0},
		{"Idle memory on stdio on the local garage, MiB", r.start.median(oursLocal, idleMemory), 25, 0},
		{"Peak memory under HTTP load, MiB", max(r.http.median(ours, peakMemory), r.newHTTP.median(ours, peakMemory)), 64, 0},
	}
	for _, job := range jobs("") {
		long, short := jobRow(job.name, longLog), jobRow(job.name, shortLog)
		goals = append(goals,
			goal{job.name + ", 10,000 fills against 1,000: time", r.jobs.ratio(long, short, wallTime), 15, 10},
			goal{job.name + ", 10,000 fills against 1,000: added memory", r.jobs.ratio(long, short, addedMemory), 15, 10})
	}
	return append(goals, goal{"One garage's calls among 10,000 other accounts, against none", r.otherAccounts, 1.5, 0})
}

// printGoals returns how many Musts were missed.
func printGoals(out io.Writer, goals []goal) (missed int) {
	printHead(out, "Goals", "Measure", "Measured", "Must", "Aim")
	for _, g := range goals {
		if !g.meets(g.must) {
			missed++
		}
		printRow(out, g.name, figure(g.measured), g.verdict(g.must), g.verdict(g.aim))
	}
	return missed
}

func (g goal) meets(limit float64) bool { return limit == 0 || g.measured <= limit }

func (g goal) verdict(limit float64) string {
	if limit == 0 {
		return ""
	}
	text := "≤ " + strconv.FormatFloat(limit, 'f', -1, 64)
	if g.meets(limit) {
		return text + ", met"
	}
	return text + ", **missed**"
}
