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
	// garage sets a job apart from the log of fills.
	garage string
}

// The jobs that import, by their names.
const (
	previewOfFills, importOfFills = "Preview of an import", "Import"
	previewOfCosts, importOfCosts = "Preview of costs", "Import of costs"
)

// jobs are in the order in which they must run. Their paths lie in the server's home folder.
func jobs(file string) []job {
	fills := `{"path":"` + file + `.csv","brand":"Audi","model":"TT"`
	costs := `{"path":"` + file + `-costs.csv","brand":"Audi","model":"TT"`
	return []job{
		{previewOfFills, "import_expenses", fills + `}`, ""},
		{importOfFills, "import_expenses", fills + `,"apply":true}`, ""},
		{"Report", "get_fuel_report", `{}`, ""},
		{"Export to CSV", "export_expenses", `{"path":"` + file + `-out.csv"}`, ""},
		{"Export to XLSX", "export_expenses", `{"path":"` + file + `-out.xlsx"}`, ""},
		{previewOfCosts, "import_expenses", costs + `}`, "-costs"},
		{importOfCosts, "import_expenses", costs + `,"apply":true}`, "-costs"},
	}
}

func jobRow(name string, fills int) string { return fmt.Sprintf("%s, %d rows", name, fills) }

// measureJobs takes a log of this length through a new local garage.
func (l lab) measureJobs(ctx context.Context, fills int, r results) error {
	file := rand.Text()
	for name, log := range map[string][]byte{file + ".csv": fuelLog(fills), file + "-costs.csv": costLog(fills)} {
		if err := os.WriteFile(filepath.Join(l.dir, name), log, 0o600); err != nil {
			return err
		}
	}
	for _, job := range jobs(file) {
		// Each job gets a fresh process, so that the peak is its own.
		garage := l.localGarage(file + job.garage + ".db")
		measured, err := l.onStdio(ctx, garage, func(p *process, host *client) (sample, error) {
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
			Rows, Refused, NotFuel int
			Costs                  struct{ Added int }
			Total                  struct{ Fills int }
		}](host, j.tool, j.arguments)
		handled := max(data.Rows-data.Refused-data.NotFuel, data.Costs.Added, data.Total.Fills)
		if err == nil && handled != fills {
			err = fmt.Errorf("%s handled %d rows of %d", j.tool, handled, fills)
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

// costLog is a sheet of a driver's own, so its kind and its title have to be found by its values.
func costLog(costs int) []byte {
	log := []byte("Date,Odometer (km),Work,Price\n")
	for i := range costs {
		day, mileage := dayAndMileage(i)
		log = fmt.Appendf(log, "%s,%d,Job %d,%.2f\n", day, mileage, i%40, 10+float64(i%7)/2)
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
