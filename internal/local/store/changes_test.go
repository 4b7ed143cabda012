package store

import (
	"context"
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
		change := Change{Key: "key", MadeAt: time.Now().AddDate(0, 0, days)}
		must(t, s.Change(t.Context(), user.UserID, func(ctx context.Context, tx Tx) error {
			return tx.Record(ctx, change, func(tx Tx) error { return lengthenCountry(ctx, tx) })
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
