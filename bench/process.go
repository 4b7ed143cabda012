package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// longestLife bounds a server that hangs, and with it every wait for that server.
const longestLife = 5 * time.Minute

// process is a running server.
type process struct {
	name    string
	pid     int
	stdin   io.Writer
	stdout  io.Reader
	logPath string
	stop    func()
}

// start runs a server with none of the user's settings, and with its log going to a file.
func (l lab) start(ctx context.Context, s server, args ...string) (*process, error) {
	log, err := os.Create(filepath.Join(l.dir, "server.log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()

	ctx, kill := context.WithTimeout(ctx, longestLife)
	command := exec.CommandContext(ctx, s.argv[0], slices.Concat(s.argv[1:], args)...)
	command.Env, command.Stderr = append([]string{"HOME=" + l.dir}, s.env...), log
	p := &process{name: s.name, logPath: log.Name(), stop: func() {
		kill()
		_ = command.Wait() // it reports the kill
	}}
	if p.stdin, err = command.StdinPipe(); err == nil {
		p.stdout, err = command.StdoutPipe()
	}
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		kill()
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	p.pid = command.Process.Pid
	return p, nil
}

// end stops the server. If *failure is set, it adds the server's name and the end of its log.
func (p *process) end(failure *error) {
	const quotedBytes = 1000
	p.stop()
	if *failure != nil {
		log, _ := os.ReadFile(p.logPath) // the failure matters more than its log
		*failure = fmt.Errorf("%s: %w\n%s", p.name, *failure, log[max(0, len(log)-quotedBytes):])
	}
}

// usage is what a process has used so far.
type usage struct {
	cpu                  time.Duration
	residentMiB, peakMiB float64
}

func (p *process) usage() (used usage, err error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.pid))
	if err != nil {
		return used, err
	}
	for name, mib := range map[string]*float64{"VmRSS": &used.residentMiB, "VmHWM": &used.peakMiB} {
		if _, err := fmt.Sscan(procField(status, name), mib); err != nil {
			return used, fmt.Errorf("reading %s: %w", name, err)
		}
		*mib /= 1024
	}
	used.cpu, err = cpuTime(p.pid)
	return used, err
}

// procField returns the value on a "name: value" line of a file in /proc.
func procField(file []byte, name string) string {
	for line := range strings.Lines(string(file)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// cost is what one piece of work took.
type cost struct {
	wall, cpu time.Duration
	// peakMiB is the process's peak since its start, and grownMiB how far that lies above where the work began.
	peakMiB, grownMiB float64
}

func (p *process) costOf(work func() error) (cost, error) {
	before, err := p.usage()
	if err != nil {
		return cost{}, err
	}
	start := time.Now()
	if err := work(); err != nil {
		return cost{}, err
	}
	wall := time.Since(start)
	after, err := p.usage()
	grown := after.peakMiB - before.residentMiB
	return cost{wall: wall, cpu: after.cpu - before.cpu, peakMiB: after.peakMiB, grownMiB: grown}, err
}
