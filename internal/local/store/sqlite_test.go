package store

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"qauto-mcp/internal/models"
)

const pageSize = 4096

func newPath(t testing.TB) string { return filepath.Join(t.TempDir(), "garage.db") }

// closedGarage returns the path of a garage with enough cars to fill some pages.
func closedGarage(t testing.TB) string {
	t.Helper()
	path := newPath(t)
	s := open(t, path)
	for range 10 {
		must(t, addCar(t.Context(), s, strings.Repeat("x", 1000)))
	}
	must(t, s.Close())
	return path
}

// contents returns each file in a database's folder but for the shared memory, which holds no data.
func contents(t testing.TB, path string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), "-shm") {
			content, err := os.ReadFile(beside(path, entry.Name()))
			must(t, err)
			files[entry.Name()] = string(content)
		}
	}
	return files
}

func rewrite(t testing.TB, path string, change func([]byte) []byte) {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	must(t, os.WriteFile(path, change(content), 0o600))
}

func TestSQLiteTransactions(t *testing.T) { transactionsHold(t, newPath(t)) }

func TestNewFileIsPrivateDurableAndWhereItWasAskedFor(t *testing.T) {
	name := "моє авто #1 100%25 &mode=ro.db"
	if runtime.GOOS != "windows" {
		name = "what?" + name
	}
	t.Chdir(t.TempDir())
	path := filepath.Join("a", "b c", name)
	s := open(t, path)
	must(t, addCar(t.Context(), s, "TT"))

	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1"} {
		if got, err := one(t.Context(), s.Reader, column[string], "PRAGMA "+pragma); err != nil || got != want {
			t.Errorf("%s is %q (%v), want %q", pragma, got, err, want)
		}
	}
	for file, want := range map[string]os.FileMode{"a": 0o700, filepath.Dir(path): 0o700, path: 0o600, path + "-wal": 0o600, path + "-shm": 0o600} {
		info, err := os.Stat(file)
		must(t, err)
		if got := info.Mode().Perm(); got != want && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %o, want %o", file, got, want)
		}
	}
}

func TestOpeningAndReadingWriteNothing(t *testing.T) {
	path := closedGarage(t)
	before := contents(t, path)
	s := open(t, path)
	expectCars(t, s, 10)
	must(t, s.Close())
	if !cmp.Equal(before, contents(t, path)) {
		t.Error("the folder changed")
	}
}

func TestUnfitFileIsRefusedAndLeftUntouched(t *testing.T) {
	damaged := func(change func([]byte) []byte) func(*testing.T) string {
		return func(t *testing.T) string {
			path := closedGarage(t)
			rewrite(t, path, change)
			return path
		}
	}
	// edited runs statements on a garage, or on an empty file. After a crash they are still in the write-ahead log.
	edited := func(garage, crash bool, statements string) func(*testing.T) string {
		return func(t *testing.T) string {
			path := closedGarage(t)
			if !garage {
				must(t, os.Truncate(path, 0))
			}
			s, err := connectSQLite(path, "rw")
			must(t, err)
			defer s.Close()
			run(t, s, statements)
			if !crash {
				return path
			}
			left := newPath(t)
			must(t, copyWithLog(path, left))
			return left
		}
	}
	const (
		upgrade = `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`
		notes   = `CREATE TABLE notes (text); INSERT INTO notes VALUES ('mine')`
	)
	for name, c := range map[string]struct {
		make func(*testing.T) string
		want string
	}{
		"text":            {damaged(func([]byte) []byte { return []byte("date,liters\n2025-01-01,40\n") }), "damaged"},
		"one byte":        {damaged(func(b []byte) []byte { return b[:1] }), "damaged"},
		"zeros":           {damaged(func(b []byte) []byte { return make([]byte, len(b)) }), "damaged"},
		"only the header": {damaged(func(b []byte) []byte { return b[:100] }), "damaged"},
		"a page short":    {damaged(func(b []byte) []byte { return b[:len(b)-pageSize] }), "damaged"},
		"a byte short":    {damaged(func(b []byte) []byte { return b[:len(b)-1] }), "damaged"},
		"last page":       {damaged(overwriteLastPage), "damaged"},

		"another program's":                {edited(false, false, notes), "another program"},
		"another program's, after a crash": {edited(false, true, `PRAGMA journal_mode = WAL; `+notes), "another program"},
		"another program's, with goose": {
			edited(false, false, `CREATE TABLE goose_db_version (version_id); INSERT INTO goose_db_version VALUES (1)`), "another program",
		},
		"newer":                {edited(true, false, upgrade), "newer version"},
		"newer, after a crash": {edited(true, true, upgrade), "newer version"},
	} {
		t.Run(name, func(t *testing.T) {
			path := c.make(t)
			before := contents(t, path)
			_, err := Open(t.Context(), path)
			expectMessage(t, err, c.want, path, "QAUTO_DATABASE")
			if !cmp.Equal(before, contents(t, path)) {
				t.Error("the folder changed")
			}
		})
	}
}

func overwriteLastPage(file []byte) []byte {
	return append(file[:len(file)-pageSize], bytes.Repeat([]byte{0xAB}, pageSize)...)
}

func TestPathThatCannotBeAFile(t *testing.T) {
	for _, path := range []string{t.TempDir(), filepath.Join(closedGarage(t), "below.db")} {
		_, err := Open(t.Context(), path)
		expectMessage(t, err, path, "QAUTO_DATABASE")
	}
}

func TestDamageFoundLater(t *testing.T) {
	path := closedGarage(t)
	rewrite(t, path, overwriteLastPage)
	s, err := connectSQLite(path, "rw") // as if the file were too large to check
	must(t, err)
	defer s.Close()
	_, err = s.Garage(OwnerID).Cars(t.Context())
	expectMessage(t, err, "damaged", "backup")
}

func TestFullDiskLosesNothing(t *testing.T) {
	s := open(t, closedGarage(t))
	err := s.Change(t.Context(), OwnerID, func(ctx context.Context, tx Tx) error {
		_, err := tx.tx.ExecContext(ctx, `PRAGMA max_page_count = 1`) // SQLite takes this limit for the end of the disk
		must(t, err)
		_, err = Cars.Add(ctx, tx, models.KeptCar{Car: models.Car{Model: strings.Repeat("x", 3*pageSize)}})
		return err
	})
	expectMessage(t, err, "is full", "Free some space")
	if status := models.AsError(err).StatusCode; status != 507 {
		t.Errorf("the status is %d, want 507", status)
	}
	expectCars(t, s, 10)
	must(t, addCar(t.Context(), s, "fits in a page"))
}

func TestLockIsWaitedForWhileReadsGoOn(t *testing.T) {
	path := closedGarage(t)
	lock, err := open(t, path).db.BeginTx(t.Context(), nil)
	must(t, err)
	s := open(t, path)

	impatient, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	patient := make(chan error)
	go func() { patient <- addCar(t.Context(), s, "TT") }()
	if err := addCar(impatient, s, "R8"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the context's error", err)
	}
	expectCars(t, s, 10)

	must(t, lock.Rollback())
	must(t, <-patient)
	expectCars(t, s, 11)
}
