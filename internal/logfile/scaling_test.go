package logfile_test

import (
	"io"
	"runtime"
	"testing"
	"time"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
)

// BenchmarkScaling reports how many times the time and memory of 1,000 rows 10,000 rows take.
func BenchmarkScaling(b *testing.B) {
	for _, format := range []models.FileFormat{models.CSV, models.XLSX} {
		b.Run("read/"+string(format), func(b *testing.B) {
			reportRatios(b, func(entries logfile.Garage) func() {
				file := []byte(written(b, format, entries))
				return func() {
					if log, err := logfile.Read(file, metricAccount(), hints{}); len(log.Fills) != len(entries.Fills) {
						b.Fatalf("%d fills, %v", len(log.Fills), err)
					}
				}
			})
		})
		b.Run("write/"+string(format), func(b *testing.B) {
			reportRatios(b, func(entries logfile.Garage) func() {
				return func() { must(b, logfile.Write(io.Discard, format, "", metricAccount(), entries)) }
			})
		})
	}
}

// reportRatios runs both sizes in turn, so that a busy machine slows them alike.
func reportRatios(b *testing.B, prepare func(logfile.Garage) func()) {
	jobs := [2]func(){prepare(history(1000)), prepare(history(10_000))}
	var seconds, allocated [2]float64
	for b.Loop() {
		for i, job := range jobs {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			start := time.Now()
			job()
			seconds[i] += time.Since(start).Seconds()
			runtime.ReadMemStats(&after)
			allocated[i] += float64(after.TotalAlloc - before.TotalAlloc)
		}
	}
	b.ReportMetric(seconds[1]/seconds[0], "time-ratio")
	b.ReportMetric(allocated[1]/allocated[0], "memory-ratio")
}
