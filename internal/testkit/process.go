// Package testkit starts the real server for tests: in this process or in another, on any backend.
package testkit

import (
	"bytes"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"time"

	"qauto-mcp/internal/cli"
)

// Settings are environment variables.
type Settings map[string]string

// With returns the settings with more added.
func (s Settings) With(more Settings) Settings {
	all := Settings{}
	maps.Copy(all, s)
	maps.Copy(all, more)
	return all
}

const runAsBinary = "QAUTO_TEST_RUN_AS_BINARY"

// Main is the TestMain of a package that starts processes. The test binary doubles as qauto-mcp,
// which saves a build and puts the server under the race detector whenever the tests are.
func Main(m *testing.M) {
	if os.Getenv(runAsBinary) != "" {
		os.Exit(cli.Main())
	}
	// Many tests only wait for a timeout, so more of them run at once than there are cores.
	// The command line can change this.
	// Under the race detector every test is busy, and so many at once would miss their timeouts.
	if !Race {
		if err := flag.Set("test.parallel", "8"); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// Home returns the settings of a user with an empty home folder.
func Home(t testing.TB) Settings {
	home := t.TempDir()
	return Settings{"HOME": home, "USERPROFILE": home, "APPDATA": home, "LOCALAPPDATA": home}
}

// Command returns qauto-mcp, to be started from the root folder with these settings and no others.
func Command(t testing.TB, settings Settings, args ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command(self, args...)
	command.Dir = string(filepath.Separator)
	command.Env = []string{runAsBinary + "=1", "GORACE=halt_on_error=1 atexit_sleep_ms=0"}
	for name, value := range Home(t).With(settings) {
		command.Env = append(command.Env, name+"="+value)
	}
	return command
}

// Process is a running server that listens on loopback.
type Process struct {
	*exec.Cmd
	// URL is the address that it logged at its start.
	URL string
	Log *Log
	// Exited is closed when it has ended; ProcessState then says how.
	Exited chan struct{}
}

// ServeAPI starts `qauto-mcp api` on a free port.
func ServeAPI(t testing.TB, settings Settings) *Process { return ServeAPIWith(t, settings) }

// ServeAPIWith is ServeAPI with more flags.
func ServeAPIWith(t testing.TB, settings Settings, flags ...string) *Process {
	return listen(t, Command(t, settings, append([]string{"api", "--listen", "127.0.0.1:0"}, flags...)...))
}

// ServeHTTP starts `qauto-mcp serve --http`, on a free port unless the settings name one.
func ServeHTTP(t testing.TB, settings Settings) *Process {
	return listen(t, Command(t, Settings{"MCP_PORT": "0"}.With(settings), "serve", "--http"))
}

func listen(t testing.TB, command *exec.Cmd) *Process {
	t.Helper()
	process := &Process{Cmd: command, Log: &Log{}, Exited: make(chan struct{})}
	command.Stderr = process.Log
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = command.Wait() // tests read ProcessState
		close(process.Exited)
	}()
	t.Cleanup(func() {
		_ = command.Process.Kill() // it may have ended already
		<-process.Exited
		process.Log.check(t)
	})
	address := regexp.MustCompile(`serving .*url"?[=:]"?(http://[^\s"]+)`)
	Eventually(t, "the server's address in its log", func() bool {
		if match := address.FindStringSubmatch(process.Log.String()); match != nil {
			process.URL = match[1]
		}
		select {
		case <-process.Exited:
			t.Fatalf("the server ended at its start:\n%s", process.Log)
		default:
		}
		return process.URL != ""
	})
	return process
}

// Eventually waits for a condition. Its deadline only keeps a broken test from hanging.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Log collects a server's stderr.
type Log struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *Log) Write(text []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(text)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// check holds every test to what no log may ever show.
func (l *Log) check(t testing.TB) {
	if line := regexp.MustCompile(`(?m)^.*(` + Password + `|DATA RACE|panic).*$`).FindString(l.String()); line != "" {
		t.Errorf("the log has: %s", line)
	}
}
