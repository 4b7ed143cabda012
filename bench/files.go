package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
)

// The garages that are compared have no file, and this many MiB of them.
const (
	filesMiB   = 200
	oneFileMiB = 10
)

// fileCalls are the calls whose cost must not grow with the bytes of attached files.
var fileCalls = []struct {
	tool      string
	arguments func(n int) string
}{
	{"get_cars", func(int) string { return `{}` }},
	{"add_expense", fillArguments},
}

func filesRow(tool string, mib int) string { return fmt.Sprintf("`%s`, %d MiB of files", tool, mib) }

// measureFiles repeats each of the calls on a new garage with this many MiB of files.
func (l lab) measureFiles(ctx context.Context, mib int, into *table) error {
	garage, err := l.filledGarage(ctx, func(host *client) error { return l.fillWithFiles(host, mib/oneFileMiB) })
	if err != nil {
		return err
	}
	for _, call := range fileCalls {
		measured, err := l.repeat(ctx, garage, func(host *client, n int) error {
			_, err := callTool[any](host, call.tool, call.arguments(n))
			return err
		})
		if err != nil {
			return err
		}
		into.add(filesRow(call.tool, mib), measured)
	}
	return nil
}

// fillWithFiles makes a car with a cost. The first file is the car's own, and the others are the cost's.
func (l lab) fillWithFiles(host *client, files int) error {
	if _, err := callTool[any](host, "add_car", `{"brand":"Audi","model":"TT","mileage":900}`); err != nil {
		return err
	}
	if err := addCost(host, "add_cost", 0); err != nil {
		return err
	}
	pdf, record := make([]byte, oneFileMiB<<20), `"car":"TT"`
	for range files {
		rand.Read(pdf) // equal bytes would be stored once
		copy(pdf, "%PDF-1.4\n")
		if err := os.WriteFile(filepath.Join(l.dir, "scan.pdf"), pdf, 0o600); err != nil {
			return err
		}
		if _, err := callTool[any](host, "attach_file", `{"path":"scan.pdf",`+record+`}`); err != nil {
			return err
		}
		record = `"costId":1`
	}
	return nil
}

func (r results) filesGoals() (goals []goal) {
	for _, call := range fileCalls {
		growth := r.files.ratio(filesRow(call.tool, filesMiB), filesRow(call.tool, 0), cpuPerCall)
		goals = append(goals, goal{filesRow(call.tool, filesMiB) + " against none: CPU", growth, 1.1, 0})
	}
	return goals
}
