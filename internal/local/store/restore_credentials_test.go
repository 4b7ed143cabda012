package store

import (
	"bytes"
	"context"
	"database/sql"
	"fmt"
	"os"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/crypto/bcrypt"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit/pgtest"
)

// keeper makes, copies and restores garages of one engine. A garage must be closed before it is copied or replaced.
type keeper struct {
	newLocation func(testing.TB) string
	backUp      func(t *testing.T, garage string) (backup string)
	restore     func(t *testing.T, garage, backup string) (restored string, _ KeptCredentials)
}

var fileKeeper = keeper{
	newLocation: newPath,
	backUp: func(t *testing.T, garage string) string {
		file := newPath(t)
		must(t, last(Backup(t.Context(), garage, file)))
		return file
	},
	restore: func(t *testing.T, garage, backup string) (string, KeptCredentials) {
		return garage, mustRestore(t, garage, backup).Credentials
	},
}

func databaseName(url string) string {
	name, _, _ := strings.Cut(path.Base(url), "?")
	return name
}

// postgresKeeper has the server copy a database, in the place of pg_dump and pg_restore.
func postgresKeeper(server *pgtest.Server) keeper {
	return keeper{
		newLocation: server.NewDatabase,
		backUp: func(t *testing.T, garage string) string {
			backup := server.NewDatabase(t)
			db, err := sql.Open("pgx", strings.Replace(backup, databaseName(backup), "postgres", 1))
			must(t, err)
			defer db.Close()
			must(t, last(db.ExecContext(t.Context(), `DROP DATABASE `+databaseName(backup))))
			must(t, last(db.ExecContext(t.Context(), `CREATE DATABASE `+databaseName(backup)+` TEMPLATE `+databaseName(garage))))
			return backup
		},
		restore: func(t *testing.T, garage, backup string) (string, KeptCredentials) {
			kept, err := FinishRestore(t.Context(), backup, databaseName(garage))
			must(t, err)
			return backup, kept
		},
	}
}

func TestRestoreOfSQLiteRevivesNothing(t *testing.T) { restoresHold(t, fileKeeper) }

func restoresHold(t *testing.T, k keeper) {
	for version := 1; version <= latestVersion; version++ {
		t.Run(fmt.Sprint("format ", version), func(t *testing.T) {
			newerCredentialsStay(t, k, version)
			unrelatedGarageGivesNothing(t, k, version)
		})
	}
	t.Run("a password from before the upgrade", func(t *testing.T) { passwordFromBeforeTheUpgradeStays(t, k) })
	t.Run("a newer backup", func(t *testing.T) { newerBackupWins(t, k) })
	t.Run("members", func(t *testing.T) { removedMembersStayOut(t, k) })
	t.Run("emails that moved", func(t *testing.T) { movedEmailsAreSettled(t, k) })
}

func newHash(t *testing.T) string {
	hash, err := bcrypt.GenerateFromPassword([]byte("Garage2468x"), bcrypt.MinCost)
	must(t, err)
	return string(hash)
}

// classOf makes a closed garage with accounts from id 2 on. Each is signed in, and has an app and a calendar
// if the format can.
func classOf(t *testing.T, k keeper, version int, emails ...string) string {
	location := k.newLocation(t)
	s := emptyGarage(t, location, version)
	defer s.Close()
	for i, email := range emails {
		if version == latestVersion {
			user := User{Email: email, PasswordHash: newHash(t)}
			must(t, last(s.AddUser(t.Context(), user, Session{SID: email, End: time.Now().Add(time.Hour)})))
			must(t, s.Change(t.Context(), models.ID(i+2), func(ctx context.Context, tx Tx) error {
				return tx.SetCalendar(ctx, email)
			}))
			must(t, s.AddGrant(t.Context(), Grant{ID: email, ExpiresAt: 1e10}, email, time.Time{}))
			must(t, s.AddGrant(t.Context(), Grant{ID: "remote " + email, ExpiresAt: 1e10}, "", time.Time{}))
			continue
		}
		run(t, s, fmt.Sprintf(`INSERT INTO users (email, password_hash, name, last_name) VALUES ('%s', '%s', '', '');
			INSERT INTO sessions VALUES ('%[1]s', %[3]d, 1e10)`, email, newHash(t), i+2))
		if version == 2 {
			run(t, s, fmt.Sprintf(`INSERT INTO grants VALUES ('%s', NULL, '', '', '', 0, '[]', 1e10)`, email))
		}
	}
	return location
}

// setCredentials upgrades the garage. It keeps the account's hash if the given one is empty.
func setCredentials(t *testing.T, location string, id models.ID, email, hash string) {
	s := open(t, location)
	defer s.Close()
	must(t, s.Change(t.Context(), id, func(ctx context.Context, tx Tx) error {
		old, err := tx.User(ctx)
		must(t, err)
		user := old
		if user.Email = email; hash != "" {
			user.PasswordHash = hash
		}
		return tx.SaveUser(ctx, old, user)
	}))
}

// pairsOf lists each account's email and hash.
func pairsOf(t *testing.T, location string) (pairs []string) {
	s := connect(t, location)
	defer s.Close()
	accounts, err := s.credentials(t.Context())
	must(t, err)
	for _, account := range accounts {
		pairs = append(pairs, account.email+" "+account.hash)
	}
	return pairs
}

func expectEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func newerCredentialsStay(t *testing.T, k keeper, version int) {
	garage := classOf(t, k, version, "ann@example.com", "bob@example.com", "eve@example.com")
	backup := k.backUp(t, garage)
	setCredentials(t, garage, 2, "anna@example.com", newHash(t))
	setCredentials(t, garage, 3, "bob@example.com", newHash(t))
	want := pairsOf(t, garage)

	restored, kept := k.restore(t, garage, backup)
	expectEqual(t, kept, KeptCredentials{Compared: true, Newer: []string{"anna@example.com", "bob@example.com"}})
	expectEqual(t, pairsOf(t, restored), want)
	format, err := connect(t, restored).version(t.Context()) // the release that wrote the backup can open it
	must(t, err)
	expectEqual(t, format, version)
	signIns, err := all(t.Context(), open(t, restored).Reader, column[int],
		`SELECT COUNT(*) FROM user_sessions UNION ALL SELECT COUNT(*) FROM app_grants
		UNION ALL SELECT COUNT(*) FROM calendars`)
	must(t, err)
	expectEqual(t, signIns, []int{0, 0, 0})
}

// In the other garage a stranger has signed up with Ann's email, and has got her id too.
func unrelatedGarageGivesNothing(t *testing.T, k keeper, version int) {
	backup := classOf(t, k, version, "ann@example.com", "bob@example.com")
	want := pairsOf(t, backup)
	for _, garage := range []string{
		classOf(t, k, latestVersion, "ann@example.com", "eve@example.com"),
		classOf(t, k, 2, "eve@example.com", "ann@example.com"),
	} {
		setCredentials(t, garage, OwnerID, "owner@example.com", newHash(t))
		restored, kept := k.restore(t, garage, backup)
		expectEqual(t, kept, KeptCredentials{Compared: true})
		expectEqual(t, pairsOf(t, restored), want)
	}
}

func passwordFromBeforeTheUpgradeStays(t *testing.T, k keeper) {
	garage := classOf(t, k, 2, "ann@example.com", "bob@example.com")
	backup := k.backUp(t, garage)
	old := connect(t, garage)
	run(t, old, `UPDATE users SET password_hash = '`+newHash(t)+`' WHERE id = 2;
		UPDATE users SET email = 'robert@example.com' WHERE id = 3`)
	must(t, old.Close())
	must(t, open(t, garage).Close())
	want := pairsOf(t, garage)
	restored, _ := k.restore(t, garage, backup)
	expectEqual(t, pairsOf(t, restored), want)
}

// The garage was copied to another machine and used there, and now comes back.
func newerBackupWins(t *testing.T, k keeper) {
	garage := classOf(t, k, latestVersion, "ann@example.com")
	backup := k.backUp(t, garage)
	setCredentials(t, backup, 2, "ann@example.com", newHash(t))
	want := pairsOf(t, backup)
	restored, _ := k.restore(t, garage, backup)
	expectEqual(t, pairsOf(t, restored), want)
}

func movedEmailsAreSettled(t *testing.T, k keeper) {
	garage := classOf(t, k, latestVersion, "a@x.com", "b@x.com", "c@x.com", "d@x.com", "gone@x.com")
	backup := k.backUp(t, garage)
	before, hash := pairsOf(t, backup), newHash(t)
	s := open(t, garage)
	must(t, s.DeleteUsers(t.Context(), []models.User{{ID: 6}}))
	must(t, s.Close())
	setCredentials(t, garage, 2, "swap@x.com", "")
	setCredentials(t, garage, 3, "a@x.com", "")
	setCredentials(t, garage, 2, "b@x.com", "")
	setCredentials(t, garage, 5, "gone@x.com", hash)
	setCredentials(t, garage, 4, "d@x.com", "")
	after := pairsOf(t, garage)

	restored, kept := k.restore(t, garage, backup)
	expectEqual(t, kept.Taken, []string{"gone@x.com", "d@x.com"})
	expectEqual(t, pairsOf(t, restored), []string{" ", after[1], after[2], before[3], "d@x.com " + hash, before[5]})
}

func TestRestoreKeepsTheCredentialsOfADamagedGarage(t *testing.T) {
	garage := classOf(t, fileKeeper, latestVersion, "ann@example.com")
	backup := fileKeeper.backUp(t, garage)
	setCredentials(t, garage, 2, "ann@example.com", newHash(t))
	want := pairsOf(t, garage)
	s := open(t, garage)
	must(t, addCar(t.Context(), s, strings.Repeat("x", 3*pageSize)))
	page, err := one(t.Context(), s.Reader, column[int], `SELECT rootpage FROM sqlite_schema WHERE name = 'cars'`)
	must(t, err)
	must(t, s.Close())
	rewrite(t, garage, func(file []byte) []byte {
		copy(file[(page-1)*pageSize:], bytes.Repeat([]byte{0xAB}, pageSize))
		return file
	})
	expectMessage(t, last(Open(t.Context(), garage)), "damaged")
	mustRestore(t, garage, backup)
	expectEqual(t, pairsOf(t, garage), want)

	must(t, os.WriteFile(garage, []byte("this is not a database"), 0o600))
	expectEqual(t, mustRestore(t, garage, backup).Credentials, KeptCredentials{})
}

// wrongDatabasesAreRefused also shows that a wrong name makes no garage.
func wrongDatabasesAreRefused(t *testing.T, k keeper) {
	garage, empty := classOf(t, k, latestVersion, "ann@example.com"), k.newLocation(t)
	expectMessage(t, last(FinishRestore(t.Context(), garage, databaseName(garage))), "itself")
	expectMessage(t, last(FinishRestore(t.Context(), garage, "missing")), "missing", "without its name")
	expectMessage(t, last(FinishRestore(t.Context(), empty, databaseName(garage))), "no garage")
	expectMessage(t, Require(t.Context(), empty), "no garage")
	must(t, Require(t.Context(), garage))

	must(t, last(FinishRestore(t.Context(), garage, "")))
	if _, err := open(t, garage).Grant(t.Context(), "ann@example.com", time.Now()); err == nil {
		t.Error("a grant is left")
	}
}
