package pgtest

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Pooler is a throwaway PgBouncer in transaction mode, before a Server.
type Pooler struct {
	server *Server
	port   int
}

// poolerSettings hand out the connections in turn, so that a client seldom gets the same one twice.
const poolerSettings = `[databases]
* = host=127.0.0.1 port=%d user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = %d
server_round_robin = 1
`

// StartPooler starts a PgBouncer that keeps this many connections to each database, and stops with the test.
// Where PgBouncer is not installed, it skips the test.
func (s *Server) StartPooler(t testing.TB, connections int) *Pooler {
	t.Helper()
	onPath, _ := exec.LookPath("pgbouncer") // Debian's place is only on root's PATH
	program, err := exec.LookPath(cmp.Or(onPath, "/usr/sbin/pgbouncer"))
	if err != nil {
		skip(t, "PgBouncer is not installed: pgbouncer is neither on PATH nor in /usr/sbin")
	}
	// Another process may take a free port before the pooler does.
	for range 3 {
		p := &Pooler{server: s, port: freePort(t)}
		if err = p.start(t, program, connections); err == nil {
			return p
		}
	}
	check(t, err)
	return nil
}

// NewDatabase creates an empty database and returns its URL through the pooler.
func (p *Pooler) NewDatabase(t testing.TB) string {
	t.Helper()
	return strings.Replace(p.server.NewDatabase(t), fmt.Sprintf(":%d/", p.server.port), fmt.Sprintf(":%d/", p.port), 1)
}

// start returns when the pooler has logged that it is up, or has ended.
func (p *Pooler) start(t testing.TB, program string, connections int) error {
	settings := filepath.Join(p.server.dir, fmt.Sprintf("pgbouncer-%d.ini", p.port))
	check(t, os.WriteFile(settings, fmt.Appendf(nil, poolerSettings, p.server.port, p.port, connections), 0o644))
	cmd := exec.Command(program, settings)
	cmd.Dir, cmd.SysProcAttr = p.server.dir, p.server.account // it too refuses to run as root
	log, err := cmd.StderrPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // it may have ended already
		_ = cmd.Wait()
	})

	var said []string
	for lines := bufio.NewScanner(log); lines.Scan(); {
		said = append(said, lines.Text())
		if strings.Contains(lines.Text(), "process up") {
			go func() { _, _ = io.Copy(io.Discard, log) }() // a full pipe would stop it
			return nil
		}
	}
	return fmt.Errorf("%s ended at its start:\n%s", cmd, strings.Join(said, "\n"))
}
