package store

import (
	"context"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"qauto-mcp/internal/models"
)

// hasText looks for a text in a garage's file and log.
func hasText(t *testing.T, path, text string) bool {
	files := contents(t, path)
	return strings.Contains(files["garage.db"]+files["garage.db"+logSuffix], text)
}

func sizeWithLog(t *testing.T, path string) int {
	files := contents(t, path)
	return len(files["garage.db"]) + len(files["garage.db"+logSuffix])
}

// addDrivers mixes the notes of some accounts, and edits them so that they move between pages.
// Each has its name, "driver0-" and so on, in its email, grant, notes and undo log.
func addDrivers(t *testing.T, s *Store, count int) (users []models.User) {
	ctx, random := t.Context(), rand.New(rand.NewPCG(1, 2))
	for i := range count {
		email := fmt.Sprintf("driver%d-@example.com", i)
		user, err := s.AddUser(ctx, User{Email: email}, Session{SID: email, End: time.Now().Add(time.Hour)})
		must(t, err)
		must(t, s.AddGrant(ctx, Grant{ID: fmt.Sprint(i), Account: email, ExpiresAt: 1e10}, email, time.Now()))
		users = append(users, models.User{ID: user.UserID, Email: email})
	}
	for round := range 10 * count {
		user := users[round%count]
		note := func() string { return strings.Repeat(user.Email, 1+random.IntN(30)) }
		must(t, s.Change(ctx, user.ID, func(ctx context.Context, tx Tx) error {
			return last(tx.Record(ctx, &Change{Key: fmt.Sprint(round), MadeAt: time.Now()}, func(tx Tx) error {
				car, err := Cars.Add(ctx, tx, models.KeptCar{Car: models.Car{Model: note()}})
				must(t, err)
				return last(Cars.Save(ctx, tx, car, models.KeptCar{Car: models.Car{Model: note()}}))
			}))
		}))
	}
	return users
}

func TestDeletedAccountLeavesNoByte(t *testing.T) {
	path := newPath(t)
	server, command := open(t, path), open(t, path)
	users := addDrivers(t, server, 4)
	must(t, server.Change(t.Context(), users[0].ID, func(ctx context.Context, tx Tx) error { return tx.DeleteUser(ctx) }))
	expectEqual(t, hasText(t, path, "driver0-"), false)
	must(t, command.DeleteUsers(t.Context(), users[1:3]))
	for name, want := range map[string]bool{"driver1-": false, "driver2-": false, "driver3-": true} {
		expectEqual(t, hasText(t, path, name), want)
	}

	must(t, server.AddGrant(t.Context(), Grant{ID: "app", Account: "remote@example.com"}, "", time.Time{}))
	must(t, server.DeleteGrants(t.Context(), "remote@example.com"))
	expectEqual(t, hasText(t, path, "remote@"), false)
}

func TestErasureThatAReaderHeldUpIsDoneAtTheNextStart(t *testing.T) {
	path := newPath(t)
	s := open(t, path)
	users := addDrivers(t, s, 2)
	reader, err := open(t, path).db.BeginTx(t.Context(), &sql.TxOptions{ReadOnly: true})
	must(t, err)
	must(t, reader.QueryRowContext(t.Context(), `SELECT COUNT(*) FROM cars`).Scan(new(int)))
	must(t, s.DeleteUsers(t.Context(), users[:1]))
	must(t, reader.Rollback())
	expectEqual(t, hasText(t, path, "driver0-"), true)

	open(t, path)
	expectEqual(t, hasText(t, path, "driver0-"), false)
}

func TestUpgradeErasesWhatAnOlderFormatLeft(t *testing.T) {
	path := newPath(t)
	old := emptyGarage(t, path, 2)
	run(t, old, `INSERT INTO users (email, password_hash, name, last_name) VALUES ('gone@example.com', '', '', '');
		INSERT INTO changes (user_id, change_key, tool, made_at, edits) VALUES (2, '', '', 0, printf('%.*c', 50000, 'N'));
		DELETE FROM users WHERE id = 2`)
	must(t, old.Close())
	expectEqual(t, hasText(t, path, "NNNN"), true)
	open(t, path)
	expectEqual(t, hasText(t, path, "gone@") || hasText(t, path, "NNNN"), false)
}

func TestSpaceIsGivenBack(t *testing.T) {
	const megabyte = 1 << 20
	path := newPath(t)
	must(t, copyFile("testdata/version2.db", path))
	s, now := open(t, path), time.Now()
	change := func(key string, at time.Time, model string) {
		must(t, s.Change(t.Context(), OwnerID, func(ctx context.Context, tx Tx) error {
			return last(tx.Record(ctx, &Change{Key: key, MadeAt: at}, func(tx Tx) error {
				return last(Cars.Add(ctx, tx, models.KeptCar{Car: models.Car{Model: model}}))
			}))
		}))
	}
	expectSize := func(megabytes int) {
		t.Helper()
		if size := sizeWithLog(t, path); size/megabyte != megabytes {
			t.Errorf("the files have %d bytes, want %d MiB", size, megabytes)
		}
	}
	change("large", now, strings.Repeat("x", 2*megabyte))
	must(t, s.Change(t.Context(), OwnerID, func(ctx context.Context, tx Tx) error { return tx.DeleteCars(ctx) }))
	expectSize(2) // the undo log has the car still
	change("late", now.AddDate(0, 0, models.UndoDays+1), "TT")
	expectSize(0)
}

func TestOrdinaryWritesDoNotRewriteTheFile(t *testing.T) {
	s := open(t, closedGarage(t))
	rewrites := func() int { // VACUUM raises this number
		count, err := one(t.Context(), s.Reader, column[int], `PRAGMA schema_version`)
		must(t, err)
		return count
	}
	before := rewrites()
	users := addDrivers(t, s, 1)
	must(t, s.DeleteGrants(t.Context(), users[0].Email))
	must(t, s.Change(t.Context(), users[0].ID, func(ctx context.Context, tx Tx) error { return tx.DeleteCars(ctx) }))
	expectEqual(t, rewrites(), before)
	must(t, s.DeleteUsers(t.Context(), users))
	must(t, addCar(t.Context(), s, "TT"))
	expectEqual(t, rewrites(), before+1)
}
