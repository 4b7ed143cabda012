package store

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"qauto-mcp/internal/models"

	"github.com/google/go-cmp/cmp"
)

const (
	upgradeCopy   = "garage-format1-before-upgrade.db"
	insertAccount = `INSERT INTO users (password_hash, name, last_name) VALUES ('', 'New', 'Driver')`
)

// oldCounts is what testdata/version1.db holds.
var oldCounts = models.Counts{"account": 3, "car": 2, "fill": 3}

func oldGarage(t *testing.T) string {
	t.Helper()
	path := newPath(t)
	must(t, copyFile("testdata/version1.db", path))
	return path
}

func beside(path, name string) string { return filepath.Join(filepath.Dir(path), name) }

// editFile runs statements on a file without upgrading it.
func editFile(t *testing.T, path, statements string) string {
	t.Helper()
	s, err := connectSQLite(path, "rw")
	must(t, err)
	run(t, s, statements)
	must(t, s.Close())
	return path
}

// crashedGarage returns a garage of format 1 whose fourth account is only in its log.
func crashedGarage(t *testing.T) string {
	t.Helper()
	path, left := oldGarage(t), newPath(t)
	s, err := connectSQLite(path, "rw")
	must(t, err)
	defer s.Close()
	run(t, s, `PRAGMA journal_mode = WAL; `+insertAccount)
	must(t, copyWithLog(path, left))
	return left
}

var crashedCounts = models.Counts{"account": 4, "car": 2, "fill": 3}

// garageWithWrongIndex has an email that was changed in its table and not in its index. Only the full check sees that.
func garageWithWrongIndex(t *testing.T) string {
	t.Helper()
	path := oldGarage(t)
	rewrite(t, path, func(file []byte) []byte { return bytes.Replace(file, []byte("ann@"), []byte("amy@"), 1) })
	return path
}

// expectGarage checks that a file is a whole and private garage.
func expectGarage(t *testing.T, path string, version int, want models.Counts) {
	t.Helper()
	s, got, err := connectChecked(t.Context(), path)
	must(t, err)
	defer s.Close()
	if got != version {
		t.Errorf("%s has format %d, want %d", path, got, version)
	}
	if got, err := s.counts(t.Context()); err != nil || !maps.Equal(got, want) {
		t.Errorf("%s has %+v (%v), want %+v", path, got, err, want)
	}
	info, err := os.Stat(path)
	must(t, err)
	if mode := info.Mode().Perm(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("%s has mode %o", path, mode)
	}
}

// expectFiles checks the names in a database's folder. Logs are left out, because they come and go.
func expectFiles(t *testing.T, path string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	var got []string
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasSuffix(name, logSuffix) && !strings.HasSuffix(name, "-shm") {
			got = append(got, name)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the folder has %q, want %q", got, want)
	}
}

func TestBackupHasEveryAcknowledgedWrite(t *testing.T) {
	path := closedGarage(t)
	w := startWriter(t, writerCommand(t, path))
	w.send(t, "car", 300)
	for round := range 5 {
		if reply := w.next(); reply != fmt.Sprint("car", round) {
			t.Fatal(reply)
		}
		file := newPath(t)
		counts, err := Backup(t.Context(), path, file)
		must(t, err)
		if counts[models.CarKind] <= 10+round {
			t.Errorf("backup %d has only %d cars", round, counts[models.CarKind])
		}
		if names := slices.Collect(maps.Keys(contents(t, file))); len(names) != 1 {
			t.Errorf("the backup is %q, want one file", names)
		}
		expectGarage(t, file, latestVersion, counts)
	}
}

func TestBackupLeavesAnOldGarageAsItIs(t *testing.T) {
	path, file := oldGarage(t), newPath(t)
	before := contents(t, path)
	_, err := Backup(t.Context(), path, file)
	must(t, err)
	expectGarage(t, file, 1, oldCounts)
	if !cmp.Equal(before, contents(t, path)) {
		t.Error("the garage's folder changed")
	}
}

func TestDamagedGarageIsNotBackedUp(t *testing.T) {
	path, file := garageWithWrongIndex(t), newPath(t)
	_, err := Backup(t.Context(), path, file)
	expectMessage(t, err, "damaged", path)
	expectFiles(t, file)
}

func TestUpgradeKeepsACopyWithTheLog(t *testing.T) {
	path := crashedGarage(t)
	for range 2 {
		must(t, open(t, path).Close())
	}
	expectFiles(t, path, upgradeCopy, "garage.db")
	expectGarage(t, beside(path, upgradeCopy), 1, crashedCounts)
	expectGarage(t, path, latestVersion, crashedCounts)
}

func TestUpgradeKeepsAnEarlierCopy(t *testing.T) {
	const second = "garage-format1-before-upgrade-2.db"
	path := crashedGarage(t)
	must(t, copyFile("testdata/version1.db", beside(path, upgradeCopy)))
	open(t, path)
	expectGarage(t, beside(path, upgradeCopy), 1, oldCounts)
	expectGarage(t, beside(path, second), 1, crashedCounts)
}

func TestProcessesThatUpgradeTogetherKeepOneCopy(t *testing.T) {
	path := oldGarage(t)
	addCarsTogether(t, path, 4)
	expectFiles(t, path, upgradeCopy, "garage.db")
	expectGarage(t, beside(path, upgradeCopy), 1, oldCounts)
}

func TestNewGarageGetsNoCopy(t *testing.T) {
	halfCreated := editFile(t, oldGarage(t), `DELETE FROM cars; DELETE FROM users WHERE id > 1`)
	for _, path := range []string{newPath(t), halfCreated} {
		open(t, path)
		expectFiles(t, path, "garage.db")
	}
}

func TestNoUpgradeWithoutACopy(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows limits the length of the whole path")
	}
	name := strings.Repeat("x", 240) // the copy's name is then too long, even for root
	path := beside(newPath(t), name)
	must(t, copyFile("testdata/version1.db", path))
	_, err := Open(t.Context(), path)
	expectMessage(t, err, "no copy", "before-upgrade")
	expectFiles(t, path, name)
	expectGarage(t, path, 1, oldCounts)
}

func TestNextRunRemovesTheFilesOfAKilledOne(t *testing.T) {
	for name, next := range map[string]func(garage string) error{
		"start":   func(garage string) error { return open(t, garage).Close() },
		"backup":  func(garage string) error { return last(Backup(t.Context(), garage, beside(garage, "new.db"))) },
		"restore": func(garage string) error { return last(Restore(t.Context(), garage, oldGarage(t))) },
	} {
		garage := closedGarage(t)
		running, err := newWorkFolder(filepath.Dir(garage))
		must(t, err)
		killed, err := newWorkFolder(filepath.Dir(garage))
		must(t, err)
		must(t, copyFile(garage, killed.file("snapshot.db")))
		must(t, killed.lock.Close()) // as the end of a process does

		must(t, next(garage))
		if exists(killed.path) || !exists(running.path) {
			t.Errorf("after a %s, the killed run has files: %t, and the running one: %t", name, exists(killed.path),
				exists(running.path))
		}
		running.remove()
	}
}
