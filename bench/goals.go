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

// goals returns those of one measure.
func (r results) goals(measure string) []goal {
	switch measure {
	case addMeasure:
		ratio := r.adding.ratio(oursLocal, insertFloor, cpuPerCall)
		return []goal{{"CPU of `add_expense` on the local garage, against its floor", ratio, 5.5, 3}}
	case httpMeasure:
		peak := max(r.http.median(ours, peakMemory), r.newHTTP.median(ours, peakMemory))
		return []goal{
			{"CPU per HTTP call, against mcp-go", r.http.ratio(ours, mcpGo, cpuPerCall), 1.1, 0.7},
			{"CPU per HTTP call, against the floor", r.http.ratio(ours, floor, cpuPerCall), 3.2, 2},
			{"Peak memory under HTTP load, MiB", peak, 80, 0},
		}
	case stdioMeasure:
		return []goal{{"CPU per stdio call, against mcp-go", r.stdio.ratio(ours, mcpGo, cpuPerCall), 1.1, 0.7}}
	case startMeasure:
		return []goal{
			{"Start, against mcp-go", r.start.ratio(ours, mcpGo, wallTime), 5, 0},
			{"Start on the local garage, against mcp-go", r.start.ratio(oursLocal, mcpGo, wallTime), 5, 0},
			{"Idle memory on stdio, MiB", r.start.median(ours, idleMemory), 60, 0},
			{"Idle memory on stdio on the local garage, MiB", r.start.median(oursLocal, idleMemory), 60, 0},
		}
	case floodMeasure:
		ratio := r.flood.ratio(besideFlood, alone, p50)
		return []goal{{"A light user's median `get_cars` beside a flood, against alone", ratio, 5, 2}}
	case logsMeasure:
		return r.longLogGoals()
	case logbookMeasure:
		return r.logbookGoals()
	case filesMeasure:
		return r.filesGoals()
	case accountsMeasure:
		return []goal{{"One garage's calls among 10,000 other accounts, against none", r.otherAccounts, 1.5, 0}}
	}
	return nil
}

func (r results) longLogGoals() []goal {
	growth := func(t *table, name string, column metric) float64 {
		return t.ratio(jobRow(name, longLog), jobRow(name, shortLog), column)
	}
	const against = ", 10,000 rows against 1,000: "
	applying := func(name, preview string) float64 {
		return r.jobs.ratio(jobRow(name, longLog), jobRow(preview, longLog), wallTime)
	}
	goals := []goal{
		{"Import of 10,000 fills, against its preview", applying(importOfFills, previewOfFills), 3, 2},
		{"Import of 10,000 costs, against its preview", applying(importOfCosts, previewOfCosts), 3, 2},
	}
	for _, call := range smallCalls {
		name := "`" + call.tool + "`"
		goals = append(goals, goal{name + against + "CPU", growth(r.small, name, cpuPerCall), 1.5, 1.1})
	}
	for _, job := range jobs("") {
		goals = append(goals,
			goal{job.name + against + "time", growth(r.jobs, job.name, wallTime), 15, 10},
			goal{job.name + against + "added memory", growth(r.jobs, job.name, addedMemory), 15, 10})
	}
	return goals
}

func (r results) logbookGoals() (goals []goal) {
	for _, call := range logbookCalls {
		growth := r.logbook.ratio(logbookRow(call.name, longLog), logbookRow(call.name, shortLog), cpuPerCall)
		goals = append(goals, goal{call.name + ", 10,000 records against 1,000: CPU", growth, call.must, call.aim})
	}
	return goals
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
