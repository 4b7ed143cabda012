package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

// metric is a column's heading.
type metric string

const (
	cpuPerCall  metric = "CPU per call, µs"
	callRate    metric = "Calls/s"
	p50         metric = "p50, ms"
	p99         metric = "p99, ms"
	wallTime    metric = "Time, ms"
	cpuSpent    metric = "CPU, ms"
	idleMemory  metric = "Idle memory, MiB"
	addedMemory metric = "Added memory, MiB"
	peakMemory  metric = "Peak memory, MiB"
)

// sample is one measurement of one row.
type sample map[metric]float64

// table holds every sample of each row. It shows medians, and in its first column the range too.
type table struct {
	title, subject string
	columns        []metric
	rows           []string
	samples        map[string][]sample
}

func newTable(title, subject string, columns ...metric) *table {
	return &table{title: title, subject: subject, columns: columns, samples: map[string][]sample{}}
}

func (t *table) add(row string, measured sample) {
	if t.samples[row] == nil {
		t.rows = append(t.rows, row)
	}
	t.samples[row] = append(t.samples[row], measured)
}

func (t *table) values(row string, column metric) (values []float64) {
	for _, measured := range t.samples[row] {
		values = append(values, measured[column])
	}
	return values
}

func (t *table) median(row string, column metric) float64 {
	return quantile(t.values(row, column), 0.5)
}

// ratio divides within each round before it takes the median, so that a slow minute falls on both sides.
func (t *table) ratio(row, against string, column metric) float64 {
	ratios := t.values(row, column)
	for round, divisor := range t.values(against, column) {
		ratios[round] /= divisor
	}
	return quantile(ratios, 0.5)
}

func (t *table) print(out io.Writer) {
	headings := []string{t.subject}
	for _, column := range t.columns {
		headings = append(headings, string(column))
	}
	printHead(out, t.title, headings...)
	for _, row := range t.rows {
		cells := []string{row}
		for _, column := range t.columns {
			cells = append(cells, figure(t.median(row, column)))
		}
		first := t.values(row, t.columns[0])
		cells[1] += fmt.Sprintf(" (%s–%s)", figure(slices.Min(first)), figure(slices.Max(first)))
		printRow(out, cells...)
	}
}

func printHead(out io.Writer, title string, headings ...string) {
	fmt.Fprintf(out, "\n### %s\n\n", title)
	printRow(out, headings...)
	fmt.Fprintln(out, strings.Repeat("|---", len(headings))+"|")
}

func printRow(out io.Writer, cells ...string) {
	fmt.Fprintln(out, "|", strings.Join(cells, " | "), "|")
}

// figure keeps about three digits.
func figure(value float64) string {
	decimals := 0
	if value < 10 {
		decimals = 2
	} else if value < 100 {
		decimals = 1
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}

// quantile interpolates between the two nearest values.
func quantile(values []float64, share float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	below, part := math.Modf(share * float64(len(sorted)-1))
	return sorted[int(below)]*(1-part) + sorted[min(int(below)+1, len(sorted)-1)]*part
}
