package store

import (
	"context"
	"strconv"
	"strings"
	"testing"
	"time"

	"qauto-mcp/internal/models"
)

func TestWhatUndoKeepsIsForgotten(t *testing.T) {
	s := open(t, newPath(t))
	user, err := s.AddUser(t.Context(), User{Email: "ann@example.com", PasswordHash: "secret"}, Session{SID: "sid"})
	must(t, err)
	kept := func() []string {
		edits, err := all(t.Context(), s.Reader, column[string], `SELECT edits FROM changes`)
		must(t, err)
		return edits
	}

	for _, days := range []int{0, 20, 40} {
		change := Change{Key: strconv.Itoa(days), MadeAt: time.Now().AddDate(0, 0, days)}
		must(t, s.Change(t.Context(), user.UserID, func(ctx context.Context, tx Tx) error {
			return last(tx.Record(ctx, &change, func(tx Tx) error { return lengthenCountry(ctx, tx) }))
		}))
	}
	if edits := kept(); len(edits) != 2 || strings.Contains(edits[0], "secret") || strings.Contains(edits[0], "ann@") {
		t.Errorf("want the 2 changes of the last %d days, without credentials, got %q", models.UndoDays, edits)
	}
	must(t, s.Change(t.Context(), user.UserID, func(ctx context.Context, tx Tx) error { return tx.DeleteUser(ctx) }))
	if edits := kept(); len(edits) > 0 {
		t.Errorf("a deleted account left %q", edits)
	}
}

func TestTheLogOfUndoHasABound(t *testing.T) {
	s := open(t, newPath(t))
	// Each change adds a car whose model takes this much of the log.
	record := func(key string, bytes int) (keys []string) {
		must(t, s.Change(t.Context(), OwnerID, func(ctx context.Context, tx Tx) error {
			return last(tx.Record(ctx, &Change{Key: key, MadeAt: time.Now()}, func(tx Tx) error {
				return last(Cars.Add(ctx, tx, models.KeptCar{Car: models.Car{Model: strings.Repeat("x", bytes)}}))
			}))
		}))
		keys, err := all(t.Context(), s.Reader, column[string], `SELECT change_key FROM changes ORDER BY id`)
		must(t, err)
		return keys
	}
	const third = models.UndoBytes / 3
	for _, step := range []struct {
		key   string
		bytes int
		kept  string
	}{
		{"a", third, "a"}, {"b", 10, "a b"}, {"c", third, "a b c"}, {"c", third, "b c"},
		{"d", models.UndoBytes, "d"}, {"e", 10, "e"},
	} {
		if got := strings.Join(record(step.key, step.bytes), " "); got != step.kept {
			t.Errorf("after %s the log has %s, want %s", step.key, got, step.kept)
		}
	}
}
