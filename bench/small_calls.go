package main

import (
	"context"
	"fmt"
)

// smallCallsPerRound is small beside the short log, which add_expense makes longer.
const smallCallsPerRound = 150

// smallCalls are the calls whose cost must not grow with the fuel log.
var smallCalls = []struct {
	tool string
	// arguments are those of the nth call, on a log that began with this many fills.
	arguments func(fills, n int) string
}{
	{"get_expenses", func(int, int) string { return `{"limit":20}` }},
	{"update_expense", func(fills, n int) string {
		return fmt.Sprintf(`{"expenseId":%d,"totalCost":9.5}`, 1+(fills/2+n)%fills)
	}},
	{"add_expense", func(fills, n int) string { return fillArguments(fills + n) }},
}

// fillArguments add the nth fill of a log.
func fillArguments(n int) string {
	day, mileage := dayAndMileage(n)
	return fmt.Sprintf(`{"reportedAt":%q,"mileage":%d,"liters":6,"totalCost":9}`, day, mileage)
}

// measureSmallCalls repeats each small call on a garage that holds one log of this length.
func (l lab) measureSmallCalls(ctx context.Context, garage server, fills int, into *table) error {
	for _, call := range smallCalls {
		measured, err := l.repeat(ctx, garage, func(host *client, n int) error {
			_, err := callTool[struct{}](host, call.tool, call.arguments(fills, n))
			return err
		})
		if err != nil {
			return err
		}
		into.add(jobRow("`"+call.tool+"`", fills), measured)
	}
	return nil
}

// repeat returns the mean CPU of a call in a fresh process.
func (l lab) repeat(ctx context.Context, garage server, call func(host *client, n int) error) (sample, error) {
	return l.onStdio(ctx, garage, func(p *process, host *client) (sample, error) {
		spent, err := p.costOf(func() (err error) {
			for n := 0; n < smallCallsPerRound && err == nil; n++ {
				err = call(host, n)
			}
			return err
		})
		return sample{cpuPerCall: float64(spent.cpu.Microseconds()) / smallCallsPerRound}, err
	})
}
