package store

import (
	"bytes"
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"qauto-mcp/internal/models"
)

// shelf is an account with a car, for files whose bytes are their hash.
type shelf struct {
	*Store
	t    *testing.T
	user models.ID
	car  models.KeptCar
}

func newShelf(t *testing.T, path string) *shelf {
	s := &shelf{Store: open(t, path), t: t}
	user, err := s.AddUser(t.Context(), User{Email: "ann@example.com"}, Session{SID: "sid"})
	must(t, err)
	s.user = user.UserID
	s.change("", 0, func(ctx context.Context, tx Tx) (err error) {
		s.car, err = Cars.Add(ctx, tx, s.car)
		return err
	})
	return s
}

func (s *shelf) change(key string, day int, work func(context.Context, Tx) error) {
	s.t.Helper()
	must(s.t, s.Change(s.t.Context(), s.user, func(ctx context.Context, tx Tx) error {
		change := Change{Key: key, MadeAt: time.Now().AddDate(0, 0, day)}
		return last(tx.Record(ctx, &change, func(tx Tx) error { return work(ctx, tx) }))
	}))
}

func (s *shelf) upload(hash string) {
	s.change("", 0, func(ctx context.Context, tx Tx) error {
		return tx.AddContent(ctx, models.Content{SHA256: hash}, []byte(hash), time.Now())
	})
}

func (s *shelf) attach(hash string) (file models.File) {
	s.upload(hash)
	s.change("", 0, func(ctx context.Context, tx Tx) (err error) {
		file, err = Files.Add(ctx, tx, models.File{Content: models.Content{SHA256: hash}}.AttachedTo(s.car.Ref()))
		return err
	})
	return file
}

func (s *shelf) remove(key string, file models.File) {
	s.change(key, 0, func(ctx context.Context, tx Tx) error { return last(Files.Delete(ctx, tx, file.ID)) })
}

func (s *shelf) expect(want string) {
	s.t.Helper()
	kept, err := all(s.t.Context(), s.Reader, column[string], `SELECT sha256 FROM file_contents ORDER BY sha256`)
	if got := strings.Join(kept, " "); err != nil || got != want {
		s.t.Fatalf("the bytes of %q are kept, want %q: %v", got, want, err)
	}
}

func TestBytesStayOnlyWhileTheyAreNeeded(t *testing.T) {
	s := newShelf(t, newPath(t))
	s.attach("kept")
	s.remove("", s.attach("kept"))
	s.remove("", s.attach("plain"))
	s.remove("first", s.attach("undoable"))
	s.remove("", s.attach("undoable"))
	s.upload("waiting")
	s.expect("kept undoable waiting")

	s.change("soon", models.UndoDays-1, lengthenCountry)
	s.expect("kept undoable waiting")
	s.change("late", models.UndoDays+1, lengthenCountry)
	s.expect("kept")

	s.remove("second", s.attach("forgotten"))
	s.change("", 0, func(ctx context.Context, tx Tx) error { return tx.ForgetChanges(ctx) })
	s.expect("kept")
}

func TestADeletedAccountLeavesNoByteOfItsFiles(t *testing.T) {
	path := newPath(t)
	s := newShelf(t, path)
	s.attach("PRIVATE kept")
	s.remove("key", s.attach("PRIVATE deleted"))
	s.upload("PRIVATE waiting")
	s.change("", 0, func(ctx context.Context, tx Tx) error { return tx.DeleteUser(ctx) })
	s.expect("")
	for _, name := range []string{path, path + "-wal"} {
		if content, err := os.ReadFile(name); err != nil || bytes.Contains(content, []byte("PRIVATE")) {
			t.Errorf("%s still has them: %v", name, err)
		}
	}
}

func TestABackupHoldsTheFilesAndWhatUndoKeeps(t *testing.T) {
	path, restored := newPath(t), newPath(t)
	s := newShelf(t, path)
	file := s.attach("kept")
	s.remove("key", s.attach("deleted"))
	backup := beside(path, "backup.db")
	must(t, last(Backup(t.Context(), path, backup)))
	must(t, last(Restore(t.Context(), restored, backup)))

	s.Store = open(t, restored)
	s.expect("deleted kept")
	if got, err := s.Garage(s.user).Bytes(t.Context(), file); string(got) != "kept" {
		t.Errorf("got %q: %v", got, err)
	}
}
