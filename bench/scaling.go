package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"
)

// The lengths of fuel log that are compared.
const (
	shortLog = 1_000
	longLog  = 10_000
)

// job is a tool call whose cost grows with the fuel log.
type job struct {
	name, tool, arguments string
}

// jobs are in the order in which they must run. Their paths lie in the server's home folder.
func jobs(file string) []job {
	return []job{
		{"Preview of an import", "import_expenses", `{"path":"` + file + `.csv","brand":"Audi","model":"TT"}`},
		{"Import", "import_expenses", `{"path":"` + file + `.csv","brand":"Audi","model":"TT","apply":true}`},
		{"Report", "get_fuel_report", `{}`},
		{"Export to CSV", "export_expenses", `{"path":"` + file + `-out.csv"}`},
		{"Export to XLSX", "export_expenses", `{"path":"` + file + `-out.xlsx"}`},
	}
}

func jobRow(name string, fills int) string { return fmt.Sprintf("%s, %d fills", name, fills) }

// measureJobs takes a log of this length through a new local garage.
func (l lab) measureJobs(ctx context.Context, fills int, r results) error {
	file := rand.Text()
	if err := os.WriteFile(filepath.Join(l.dir, file+".csv"), fuelLog(fills), 0o600); err != nil {
		return err
	}
	for _, job := range jobs(file) {
		// Each job gets a fresh process, so that the peak is its own.
		measured, err := l.onStdio(ctx, l.localGarage(file+".db"), func(p *process, host *client) (sample, error) {
			return job.measure(p, host, fills)
		})
		if err != nil {
			return err
		}
		r.jobs.add(jobRow(job.name, fills), measured)
	}
	return l.measureSmallCalls(ctx, l.localGarage(file+".db"), fills, r.small)
}

// measure leaves the server's start out, which would flatter the ratio.
func (j job) measure(p *process, host *client, fills int) (sample, error) {
	spent, err := p.costOf(func() error {
		data, err := callTool[struct {
			Rows, Refused int
			Total         struct{ Fills int }
		}](host, j.tool, j.arguments)
		if handled := max(data.Rows-data.Refused, data.Total.Fills); err == nil && handled != fills {
			err = fmt.Errorf("%s handled %d fills of %d", j.tool, handled, fills)
		}
		return err
	})
	return sample{
		wallTime: milliseconds(spent.wall), cpuSpent: milliseconds(spent.cpu),
		addedMemory: spent.grownMiB, peakMemory: spent.peakMiB,
	}, err
}

// fuelLog has one small fill a day, so that even the long one stays within an odometer's range.
func fuelLog(fills int) []byte {
	log := []byte("Date,Odometer (km),Volume (litres),Total cost\n")
	for i := range fills {
		liters := 6 + float64(i%7)/10
		day, mileage := dayAndMileage(i)
		log = fmt.Appendf(log, "%s,%d,%.2f,%.2f\n", day, mileage, liters, 1.5*liters)
	}
	return log
}

func dayAndMileage(fill int) (string, int) {
	return time.Date(1995, time.January, 1+fill, 0, 0, 0, 0, time.UTC).Format(time.DateOnly), 1000 + 90*fill
}

// measureOtherAccounts runs the local garage's own benchmark.
// That can fill a database without hashing 10,000 passwords.
func measureOtherAccounts(ctx context.Context, duration time.Duration) (ratio float64, err error) {
	const benchmark = "-bench=OtherAccounts/sqlite"
	benchtime := "-benchtime=" + duration.String()
	output, err := runGo(ctx, productDir, "test", "./internal/local/api", "-run=^$", benchmark, benchtime)
	if err != nil {
		return 0, err
	}
	match := regexp.MustCompile(`([\d.]+) grown/empty`).FindStringSubmatch(output)
	if match == nil {
		return 0, fmt.Errorf("BenchmarkOtherAccounts reported no ratio:\n%s", output)
	}
	return strconv.ParseFloat(match[1], 64)
}
