// Package pgtest gives a test a PostgreSQL server of its own.
package pgtest

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
)

// requiredSetting turns the skip for a missing PostgreSQL or PgBouncer into a failure when it is "required".
const requiredSetting = "QAUTO_TEST_POSTGRES"

// Server is a throwaway PostgreSQL on loopback, which asks for no password.
type Server struct {
	programs  string // the folder of initdb and pg_ctl
	dir       string
	account   *syscall.SysProcAttr
	port      int
	databases atomic.Int64
}

// Start starts a server that stops with the test. Where PostgreSQL is not installed, it skips the test.
func Start(t testing.TB) *Server {
	t.Helper()
	s := &Server{programs: findPrograms()}
	if s.programs == "" {
		skip(t, "PostgreSQL is not installed: initdb and pg_ctl are neither on PATH nor in /usr/lib/postgresql")
	}

	var err error
	s.dir, err = os.MkdirTemp("", "pgtest") // another user cannot enter t.TempDir
	check(t, err)
	t.Cleanup(func() { check(t, os.RemoveAll(s.dir)) })
	s.account, err = accountFor(s.dir)
	check(t, err)

	check(t, s.run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"))
	// Another process may take a free port before the server does.
	for range 3 {
		s.port = freePort(t)
		if err = s.start(); err == nil {
			break
		}
	}
	check(t, err)
	t.Cleanup(func() {
		if s.run("pg_ctl", "status") == nil {
			s.Stop(t)
		}
	})
	return s
}

func skip(t testing.TB, missing string) {
	t.Helper()
	if os.Getenv(requiredSetting) == "required" {
		t.Fatalf("%s, and %s=required", missing, requiredSetting)
	}
	warnOnce.Do(func() { writeToTerminal(t.Name() + " and the tests like it are skipped. " + missing) })
	t.Skip(missing)
}

var warnOnce sync.Once

// writeToTerminal is needed because go test hides the output of a package that passes.
func writeToTerminal(text string) {
	if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
		fmt.Fprintln(terminal, text)
		_ = terminal.Close()
	}
}

// NewDatabase creates an empty database and returns its URL.
func (s *Server) NewDatabase(t testing.TB) string {
	t.Helper()
	ctx, name := context.Background(), fmt.Sprint("garage", s.databases.Add(1))
	conn, err := pgx.Connect(ctx, s.url("postgres"))
	check(t, err)
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, "CREATE DATABASE "+name)
	check(t, err)
	return s.url(name)
}

// Stop ends the server at once, as a crash would.
func (s *Server) Stop(t testing.TB) {
	t.Helper()
	check(t, s.run("pg_ctl", "stop", "--wait", "--mode=immediate"))
}

// Resume starts a stopped server on the same port, and waits until it has recovered.
func (s *Server) Resume(t testing.TB) {
	t.Helper()
	check(t, s.start())
}

// Restart is Stop and Resume.
func (s *Server) Restart(t testing.TB) {
	t.Helper()
	s.Stop(t)
	s.Resume(t)
}

func (s *Server) url(database string) string {
	return fmt.Sprintf("postgres://postgres@127.0.0.1:%d/%s?sslmode=disable", s.port, database)
}

func freePort(t testing.TB) int {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	check(t, listener.Close())
	return listener.Addr().(*net.TCPAddr).Port
}

func (s *Server) start() error {
	// Without fsync a commit still survives the server's crash, though not the machine's.
	options := fmt.Sprintf("-h 127.0.0.1 -p %d -c unix_socket_directories= -c fsync=off -c shared_buffers=32MB", s.port)
	return s.run("pg_ctl", "start", "--wait", "--options="+options)
}

// run runs one of PostgreSQL's programs on the server's data. The server inherits its output,
// so that goes to a file: a pipe would stay open.
func (s *Server) run(program string, args ...string) error {
	log, err := os.OpenFile(filepath.Join(s.dir, "log"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()

	cmd := exec.Command(filepath.Join(s.programs, program), append(args, "--pgdata="+filepath.Join(s.dir, "data"))...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = s.dir, log, log, s.account
	if err := cmd.Run(); err != nil {
		output, _ := os.ReadFile(log.Name()) // the failure is reported with or without it
		return fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return nil
}

func findPrograms() string {
	candidates, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // the pattern is well-formed
	for _, initdb := range slices.Insert(candidates, 0, "initdb") {
		path, err := exec.LookPath(initdb)
		if err != nil {
			continue
		}
		// A package of client programs may have initdb without the server.
		if path, err = filepath.EvalSymlinks(path); err == nil && hasProgram(filepath.Dir(path), "postgres") {
			return filepath.Dir(path)
		}
	}
	return ""
}

func hasProgram(dir, name string) bool {
	_, err := exec.LookPath(filepath.Join(dir, name))
	return err == nil
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("PostgreSQL for this test: %v", err)
	}
}
