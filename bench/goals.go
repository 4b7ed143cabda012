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
		{"CPU per HTTP call, against mcp-go", r.http.ratio(ours, mcpGo, cpuPerCall), 1.1, 0.8},
		{"CPU per HTTP call, against the floor", r.http.ratio(ours, floor, cpuPerCall), 3.2, 2},
		{"CPU per stdio call, against mcp-go", r.stdio.ratio(ours, mcpGo, cpuPerCall), 1.4, 1},
		{"Start to `tools/list`, against mcp-go", r.start.ratio(ours, mcpGo, wallTime), 3, 1},
		{"Start to `tools/list` on the local garage, against mcp-go", r.start.ratio(oursLocal, mcpGo, wallTime), 3, 1},
		{"Idle memory on stdio, MiB", r.start.median(ours, idleMemory), 40, 0},
		{"Idle memory on stdio on the local garage, MiB", r.start.median(oursLocal, idleMemory), 40, 0},
		{"Peak memory under HTTP load, MiB", max(r.http.median(ours, peakMemory), r.newHTTP.median(ours, peakMemory)), 80, 0},
		{"A light user's median `get_cars` beside a flood, against alone", r.flood.ratio(besideFlood, alone, p50), 5, 2},
		{"Import of 10,000 fills, against its preview", r.jobs.ratio(jobRow("Import", longLog), jobRow("Preview of an import", longLog), wallTime), 4, 2},
	}
	for _, call := range smallCalls {
		name := "`" + call.tool + "`"
		goals = append(goals, goal{name + ", 10,000 fills against 1,000: CPU", r.small.ratio(jobRow(name, longLog), jobRow(name, shortLog), cpuPerCall), 1.5, 1.1})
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
