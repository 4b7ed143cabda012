package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"time"
)

// The first fills are not measured. They warm the server up, and give every later fill its usual neighbours.
const (
	firstFills    = 100
	measuredFills = 500
)

// measureAdding logs the same fills on a new local garage, and in a new database of the floor.
func (l lab) measureAdding(ctx context.Context, into *table) error {
	measured, err := l.onStdio(ctx, l.newGarage(), func(p *process, host *client) (sample, error) {
		if _, err := callTool[struct{}](host, "add_car", `{"brand":"Audi","model":"TT","mileage":1000}`); err != nil {
			return nil, err
		}
		return measureFills(p, host)
	})
	if err != nil {
		return err
	}
	into.add(oursLocal, measured)

	if measured, err = l.measureInsertFloor(ctx); err != nil {
		return err
	}
	into.add(insertFloor, measured)
	return nil
}

func (l lab) measureInsertFloor(ctx context.Context) (_ sample, err error) {
	argv := []string{filepath.Join(l.dir, "insert"), filepath.Join(l.dir, rand.Text()+".db")}
	p, err := l.start(ctx, server{name: insertFloor, argv: argv})
	if err != nil {
		return nil, err
	}
	defer p.end(&err)
	return measureFills(p, newStdioClient(p))
}

func measureFills(p *process, host *client) (sample, error) {
	if err := addFills(host, 0, firstFills); err != nil {
		return nil, err
	}
	spent, err := p.costOf(func() error { return addFills(host, firstFills, firstFills+measuredFills) })
	return sample{
		cpuPerCall: float64(spent.cpu.Microseconds()) / measuredFills,
		callRate:   measuredFills / spent.wall.Seconds(),
	}, err
}

// addFills logs a fill every fourth day, each about 500 km after the one before.
func addFills(host *client, from, to int) error {
	for n := from; n < to; n++ {
		day := time.Date(2019, time.January, 1+4*n, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		mileage, liters := 1500+500*n+10*(n%5), 36+float64(n%7)/2
		fill := fmt.Sprintf(`{"reportedAt":%q,"mileage":%d,"liters":%g,"totalCost":%g}`, day, mileage, liters, 1.5*liters)
		if err := addRecord(host, "add_expense", fill); err != nil {
			return err
		}
	}
	return nil
}
