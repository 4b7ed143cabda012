// Command bench runs qauto-mcp beside its peers and prints the figures of docs/performance.md on stdout.
// The goals are for developers, and go to stderr.
// It runs on Linux only, from this folder, and exits 1 if a reply is wrong or a Must is missed.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

type options struct {
	measures       []string
	rounds         int
	duration       time.Duration
	binary, python string
}

func main() {
	var o options
	only := flag.String("only", strings.Join(allMeasures, ","), "the `measures` to run")
	flag.IntVar(&o.rounds, "rounds", 9, "how many times each server is measured")
	flag.DurationVar(&o.duration, "duration", time.Second, "how long each HTTP load lasts, up to 1m; on stdio, half")
	flag.StringVar(&o.binary, "binary", "", "measure the qauto-mcp at this `path` instead of building one")
	flag.StringVar(&o.python, "python", "python3", "an `interpreter` that has version 1 of the mcp package")
	flag.Parse()
	o.measures = strings.Split(*only, ",")
	unknown := slices.ContainsFunc(o.measures, func(name string) bool { return !slices.Contains(allMeasures, name) })
	if unknown || o.rounds < 1 || o.duration <= 0 || o.duration > time.Minute || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(o, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(o options, out io.Writer) error {
	if runtime.GOOS != "linux" {
		return errors.New("it reads CPU time and memory from Linux, and runs nowhere else")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	dir, err := os.MkdirTemp("", "qauto-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	backend := startBackend()
	defer backend.Close()
	l := lab{dir: dir, backendURL: backend.URL + "/api", binary: o.binary}

	fmt.Fprintln(os.Stderr, "Building")
	if err := l.build(ctx); err != nil {
		return err
	}
	servers := l.goServers()
	pythonPeer, pythonNote, err := l.pythonPeer(ctx, o.python)
	if err == nil {
		servers = append(servers, pythonPeer)
	} else {
		pythonNote = "Python was skipped: give -python an interpreter that has version 1 of the mcp package"
	}

	r, err := l.measureRounds(ctx, servers, o)
	if err != nil {
		return err
	}

	fmt.Fprintf(out, "Measured with `-rounds %d -duration %s` on %s.\n%s.\n", o.rounds, o.duration, machine(), pythonNote)
	for _, t := range r.tables() {
		t.print(out)
	}
	var goals []goal
	for _, measure := range o.measures {
		goals = append(goals, r.goals(measure)...)
	}
	if missed := printGoals(os.Stderr, goals); missed > 0 {
		return fmt.Errorf("%d of the Musts missed", missed)
	}
	return nil
}

func machine() string {
	cpus, _ := os.ReadFile("/proc/cpuinfo") // without it, only the model's name is missing
	model := procField(cpus, "model name")
	return fmt.Sprintf("%d cores, %s, %s/%s, %s", runtime.NumCPU(), model, runtime.GOOS, runtime.GOARCH, runtime.Version())
}
