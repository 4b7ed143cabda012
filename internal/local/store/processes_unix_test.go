//go:build unix

package store

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestFileThatCannotGrowLosesNothing(t *testing.T) {
	path := closedGarage(t)
	cmd := writerCommand(t, path)
	limited := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -f 400 && exec "$0"`, cmd.Path)
	limited.Env = cmd.Env
	w := startWriter(t, limited)
	w.send(t, "car", 1000)

	added, reply := 0, w.next()
	for ; strings.HasPrefix(reply, "car"); reply = w.next() {
		added++
	}
	if added == 0 || !strings.Contains(reply, "is full") {
		t.Errorf("after %d cars it said %q", added, reply)
	}
	expectCars(t, open(t, path), 10+added)
}

func TestReadOnlyFolderIsExplained(t *testing.T) {
	dir, err := os.MkdirTemp("", "readonly") // another user cannot enter t.TempDir
	must(t, err)
	t.Cleanup(func() {
		must(t, os.Chmod(dir, 0o700))
		must(t, os.RemoveAll(dir))
	})
	existing, program := filepath.Join(dir, "garage.db"), filepath.Join(dir, "writer")
	copyForAll(t, closedGarage(t), existing)
	copyForAll(t, writerCommand(t, "").Path, program)
	must(t, os.Chmod(dir, 0o555))

	for _, path := range []string{existing, filepath.Join(dir, "new.db"), filepath.Join(dir, "new", "garage.db")} {
		cmd := writerCommand(t, path)
		cmd.Path, cmd.Dir = program, dir
		if os.Geteuid() == 0 { // root may write anywhere
			const nobody = 65534
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		}
		w := startWriter(t, cmd)
		w.send(t, "car", 1)
		if reply := w.next(); !strings.Contains(reply, path) || !strings.Contains(reply, "Allow writing") {
			t.Errorf("%s: %s", path, reply)
		}
	}
	must(t, os.Chmod(dir, 0o700))
	expectCars(t, open(t, existing), 10)
}

func copyForAll(t *testing.T, from, to string) {
	content, err := os.ReadFile(from)
	must(t, err)
	must(t, os.WriteFile(to, content, 0o700))
	must(t, os.Chmod(to, 0o777))
}
