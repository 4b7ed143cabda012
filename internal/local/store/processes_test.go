package store

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// writerSetting names the database that a copy of this test binary writes to.
const writerSetting = "STORE_TEST_WRITER"

// TestMain makes such a copy add a car for each line of its input, and repeat the line once it is stored.
func TestMain(m *testing.M) {
	if location := os.Getenv(writerSetting); location != "" {
		if err := writeLines(location); err != nil {
			fmt.Println(err)
		}
		return
	}
	m.Run()
}

func writeLines(location string) error {
	ctx, input := context.Background(), bufio.NewScanner(os.Stdin)
	fmt.Println("ready")
	input.Scan() // the first line is the signal to start
	s, err := Open(ctx, location)
	if err != nil {
		return err
	}
	defer s.Close()
	for input.Scan() {
		if err := addCar(ctx, s, input.Text()); err != nil {
			return err
		}
		fmt.Println(input.Text())
	}
	return input.Err()
}

// writer is another process on the same database.
type writer struct {
	process *os.Process
	input   io.WriteCloser
	output  *bufio.Scanner
}

func writerCommand(t *testing.T, location string) *exec.Cmd {
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), self)
	cmd.Env, cmd.Stderr = append(os.Environ(), writerSetting+"="+location), os.Stderr
	return cmd
}

func startWriter(t *testing.T, cmd *exec.Cmd) writer {
	t.Helper()
	input, err := cmd.StdinPipe()
	must(t, err)
	output, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the end of the test's context has killed it

	w := writer{cmd.Process, input, bufio.NewScanner(output)}
	if w.next() != "ready" {
		t.Fatal("the writer did not start")
	}
	return w
}

// send asks for count cars, named prefix0, prefix1 and so on.
func (w writer) send(t *testing.T, prefix string, count int) {
	t.Helper()
	var lines strings.Builder
	for i := range count {
		fmt.Fprintf(&lines, "%s%d\n", prefix, i)
	}
	_, err := io.WriteString(w.input, "start\n"+lines.String())
	must(t, err)
}

func (w writer) next() string {
	w.output.Scan()
	return w.output.Text()
}

// addCarsTogether lets some processes open a database at the same moment, and add a car each.
func addCarsTogether(t *testing.T, location string, processes int) {
	t.Helper()
	writers := make([]writer, processes)
	for i := range writers {
		writers[i] = startWriter(t, writerCommand(t, location))
	}
	for _, w := range writers {
		w.send(t, "car", 1)
	}
	for _, w := range writers {
		if reply := w.next(); reply != "car0" {
			t.Error(reply)
		}
		must(t, w.input.Close())
	}
}

func startTogether(t *testing.T, location string) {
	const processes = 6
	addCarsTogether(t, location, processes)
	s := open(t, location)
	expectCars(t, s, processes)
	if users, err := s.Users(t.Context()); err != nil || len(users) != 1 {
		t.Errorf("there are %d users (%v), want the owner alone", len(users), err)
	}
}

func TestProcessesStartTogetherOnANewFile(t *testing.T) {
	for range 3 {
		startTogether(t, newPath(t))
	}
}

func TestKilledWritersLoseNoAcknowledgedWrite(t *testing.T) {
	path, random := newPath(t), rand.New(rand.NewPCG(1, 2))
	var acknowledged []string
	for round := range 4 {
		writers := []writer{startWriter(t, writerCommand(t, path)), startWriter(t, writerCommand(t, path))}
		for i, w := range writers {
			w.send(t, fmt.Sprintf("%d.%d.", round, i), 300) // each writes in a tight loop beside the other
		}
		for _, w := range writers {
			for range random.IntN(40) {
				acknowledged = append(acknowledged, w.next())
			}
		}
		for _, w := range writers {
			must(t, w.process.Kill())
			for w.output.Scan() {
				acknowledged = append(acknowledged, w.output.Text())
			}
		}
	}

	cars, err := open(t, path).Garage(OwnerID).Cars(t.Context())
	must(t, err)
	stored := map[string]int{}
	for _, car := range cars {
		stored[car.Model]++
	}
	for _, line := range acknowledged {
		if stored[line] != 1 {
			t.Errorf("%q is stored %d times", line, stored[line])
		}
	}
}
