package store

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"qauto-mcp/internal/models"

	"github.com/google/go-cmp/cmp"
)

func mustRestore(t *testing.T, path, file string) Restored {
	t.Helper()
	restored, err := Restore(t.Context(), path, file)
	must(t, err)
	return restored
}

func TestRestoreTakesBothGaragesWithTheirLogs(t *testing.T) {
	path, file := closedGarage(t), crashedGarage(t)
	before := contents(t, file)
	first := mustRestore(t, path, file)
	want := Restored{crashedCounts, KeptCredentials{Compared: true}, beside(path, "garage-before-restore.db")}
	if !cmp.Equal(first, want) {
		t.Errorf("got %+v, want %+v", first, want)
	}
	expectGarage(t, path, 1, crashedCounts)
	expectGarage(t, first.SetAside, latestVersion, models.Counts{"account": 1, "car": 10, "fill": 0})
	expectFiles(t, path, "garage-before-restore.db", "garage.db")
	if !cmp.Equal(before, contents(t, file)) {
		t.Error("the backup changed")
	}

	crashed := crashedGarage(t)
	second := mustRestore(t, crashed, oldGarage(t))
	expectGarage(t, crashed, 1, oldCounts)
	expectGarage(t, second.SetAside, 1, crashedCounts)
}

func TestRestoreSetsADamagedGarageAside(t *testing.T) {
	for name, content := range map[string]string{"text": "this is not a database", "empty": ""} {
		t.Run(name, func(t *testing.T) {
			path := newPath(t)
			must(t, os.WriteFile(path, []byte(content), 0o600))
			setAside := mustRestore(t, path, oldGarage(t)).SetAside
			expectGarage(t, path, 1, oldCounts)
			if got, err := os.ReadFile(setAside); err != nil || string(got) != content {
				t.Errorf("%q was set aside (%v)", got, err)
			}
		})
	}
}

func TestRestoreKeepsTheLogOfADamagedGarage(t *testing.T) {
	for name, damage := range map[string]func(t *testing.T, path string){
		"deleted": func(t *testing.T, path string) { must(t, os.Remove(path)) },
		"emptied": func(t *testing.T, path string) { must(t, os.Truncate(path, 0)) },
		"no header": func(t *testing.T, path string) {
			rewrite(t, path, func(file []byte) []byte { return append(make([]byte, 100), file[100:]...) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			path := crashedGarage(t)
			damage(t, path)
			setAside := filepath.Base(mustRestore(t, path, oldGarage(t)).SetAside)
			files := contents(t, path)
			if !strings.Contains(files[setAside]+files[setAside+logSuffix], "NewDriver") {
				t.Error("the account in the log is lost")
			}
			expectGarage(t, path, 1, oldCounts)
		})
	}
}

func TestRestoreRefusesAnUnfitBackup(t *testing.T) {
	damaged := func(change func([]byte) []byte) string {
		file := closedGarage(t)
		rewrite(t, file, change)
		return file
	}
	empty := func([]byte) []byte { return nil }

	path := closedGarage(t)
	before := contents(t, path)
	for name, c := range map[string]struct{ file, want string }{
		"missing":           {newPath(t), "no file"},
		"a folder":          {t.TempDir(), "no file"},
		"the garage":        {path, "garage itself"},
		"empty":             {damaged(empty), "is empty"},
		"without its log":   {editFile(t, damaged(empty), `PRAGMA journal_mode = WAL`), logSuffix},
		"text":              {damaged(func([]byte) []byte { return []byte("date,liters\n") }), "not a garage"},
		"a page short":      {damaged(func(b []byte) []byte { return b[:len(b)-pageSize] }), "incomplete"},
		"a byte short":      {damaged(func(b []byte) []byte { return b[:len(b)-1] }), "incomplete"},
		"a wrong index":     {garageWithWrongIndex(t), "damaged"},
		"another program's": {editFile(t, damaged(empty), `CREATE TABLE notes (text)`), "another program"},
		"newer":             {editFile(t, oldGarage(t), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`), "newer version"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := Restore(t.Context(), path, c.file)
			expectMessage(t, err, c.want, c.file)
			if !cmp.Equal(before, contents(t, path)) {
				t.Error("the garage's folder changed")
			}
		})
	}
}

func TestRestoreLeavesAnotherProgramsDatabase(t *testing.T) {
	path := newPath(t)
	must(t, os.WriteFile(path, nil, 0o600))
	before := contents(t, editFile(t, path, `CREATE TABLE notes (text)`))
	_, err := Restore(t.Context(), path, oldGarage(t))
	expectMessage(t, err, "another program", "QAUTO_DATABASE")
	if !cmp.Equal(before, contents(t, path)) {
		t.Error("the folder changed")
	}
}

func TestRestoreIsRefusedBesideAnIdleProcess(t *testing.T) {
	path, file := closedGarage(t), oldGarage(t)
	w := startWriter(t, writerCommand(t, path))
	w.send(t, "car", 1)
	if reply := w.next(); reply != "car0" {
		t.Fatal(reply)
	}
	_, err := Restore(t.Context(), path, file)
	expectMessage(t, err, "in use", path)
	expectFiles(t, path, "garage.db")

	must(t, w.process.Kill())
	_, err = w.process.Wait()
	must(t, err)
	expectGarage(t, mustRestore(t, path, file).SetAside, latestVersion, models.Counts{"account": 1, "car": 11, "fill": 0})
}

func TestRestoreFollowsALink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows lets only administrators make links")
	}
	for _, target := range []string{closedGarage(t), newPath(t)} {
		link := newPath(t)
		must(t, os.Symlink(target, link))
		mustRestore(t, link, oldGarage(t))
		expectGarage(t, target, 1, oldCounts)
	}
}
