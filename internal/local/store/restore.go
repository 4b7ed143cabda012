package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"qauto-mcp/internal/models"
)

// Restored is the result of Restore.
type Restored struct {
	Counts      models.Counts
	Credentials KeptCredentials
	// SetAside is where the replaced garage is now. It is empty if there was none.
	SetAside string
}

// Restore sets aside the SQLite garage at an absolute path, and puts a copy of the backup file in its place.
// It ends all sign-ins, and keeps the newer credentials of an account that is in both.
// It does not upgrade the copy, so an older release can still open its own format.
func Restore(ctx context.Context, path, file string) (Restored, error) {
	path, file = followLink(path), followLink(file) // SQLite keeps its log beside the real file
	if err := checkPaths(path, file); err != nil {
		return Restored{}, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return Restored{}, cannotWrite(filepath.Dir(path), err)
	}
	work, err := newWorkFolder(filepath.Dir(path))
	if err != nil {
		return Restored{}, err
	}
	defer work.remove()
	// Opening a database can change its files, so the work is done on a copy.
	copied := work.file("backup.db")
	if err := copyWithLog(file, copied); err != nil {
		return Restored{}, fmt.Errorf("nothing was restored: %w", err)
	}
	var restored Restored
	if restored.Counts, err = checkBackup(ctx, copied); err != nil {
		return Restored{}, unfitBackup(file, err)
	}
	backup, err := connectSQLite(copied, "rw")
	if err != nil {
		return Restored{}, err
	}
	defer backup.Close()

	if restored.Credentials, err = backup.secureRestored(ctx, replacedInFile(ctx, path)); err != nil {
		return Restored{}, err
	}
	snapshot, err := backup.snapshot(ctx, work)
	if err != nil {
		return Restored{}, err
	}
	if err := checkReplaceable(ctx, path); err != nil {
		return Restored{}, err
	}
	restored.SetAside, err = replaceGarage(path, snapshot)
	return restored, err
}

// replacedInFile reads what it can, also from a garage that is damaged elsewhere.
func replacedInFile(ctx context.Context, path string) replacedGarage {
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		return replacedGarage{} // opening an empty file would delete the log beside it
	}
	garage, _, err := connectToRead(path)
	if err != nil {
		return replacedGarage{}
	}
	defer garage.Close()
	found, _ := garage.asReplaced(ctx) // a damaged garage must not stop its own restore
	return found
}

func checkPaths(path, file string) error {
	backup, err := os.Stat(file)
	if err != nil || !backup.Mode().IsRegular() {
		return models.Errorf(models.NotFound, "There is no file %s that this user can read. Give the path of a backup.", file)
	}
	garage, err := os.Stat(path)
	if err == nil && !garage.Mode().IsRegular() {
		return cannotOpen(path, errors.New("it is a folder or a device"))
	}
	if err == nil && os.SameFile(garage, backup) {
		return models.Errorf(models.Refused, "%s is the garage itself. Give the path of a backup.", file)
	}
	return nil
}

// unfitBackup replaces the messages for a garage, whose advice does not fit a backup.
func unfitBackup(file string, err error) error {
	var reason string
	switch {
	case errors.Is(err, errNoTables):
		reason = "is empty. If it was copied from a garage in use, put that garage's " + logSuffix + " file beside it"
	case errors.Is(err, errDamaged):
		reason = "is damaged, incomplete or not a garage. Try another backup"
	case errors.Is(err, errForeign):
		reason = "is not a garage, but another program's database. Give a file that qauto-mcp backup wrote"
	case errors.Is(err, errNewer):
		reason = "was written by a newer version of qauto-mcp. Upgrade qauto-mcp"
	default:
		return err
	}
	return models.Errorf(models.Refused, "Nothing was restored: %s %s.", file, reason)
}

// checkReplaceable refuses a garage that is in use, and another program's database. A damaged or newer garage may be
// replaced.
func checkReplaceable(ctx context.Context, path string) error {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil // opening an empty file would delete the log beside it
	}
	garage, _, err := connectChecked(ctx, path)
	if errors.Is(err, errForeign) {
		return cannotOpen(path, err)
	}
	if err == nil {
		_ = garage.Close() // an open connection would hold a lock
	}
	err = lockOnce(ctx, path)
	switch known := new(sqliteEngine).classify(err); {
	case err == nil, errors.Is(known, errDamaged):
		return nil
	case errors.Is(known, errBusy):
		return models.Errorf(
			models.Refused,
			"Nothing was restored: the garage %s is in use. "+
				"Stop every qauto-mcp, close the assistants that start one, and try again.",
			path,
		)
	}
	return cannotOpen(path, err)
}

// lockOnce takes SQLite's exclusive lock and gives it back, because Windows cannot rename an open file.
// It fails while any other connection is open: in WAL mode even an idle one holds a shared lock.
func lockOnce(ctx context.Context, path string) error {
	// The settings of connectSQLite read the schema, so a damaged garage would fail before the lock is tried.
	db, err := sql.Open("sqlite", sqliteURI(path, "mode=rw"))
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.ExecContext(ctx, `PRAGMA locking_mode = EXCLUSIVE; PRAGMA fullfsync = 1; BEGIN EXCLUSIVE; ROLLBACK`)
	return err
}

// replaceGarage gives the garage a second name, and only then renames the snapshot over it.
// So a crash between two steps loses nothing.
func replaceGarage(path, snapshot string) (setAside string, err error) {
	name, _ := nextName(path, "before-restore")
	for _, suffix := range []string{"", logSuffix} {
		if exists(path + suffix) {
			if err := addName(path+suffix, name+suffix); err != nil {
				return "", err
			}
			setAside = name
		}
	}
	// SQLite would apply the old log to the new file.
	for _, suffix := range []string{logSuffix, "-shm"} {
		if err := os.RemoveAll(path + suffix); err != nil {
			return "", err
		}
	}
	if err := os.Rename(snapshot, path); err != nil {
		return "", err
	}
	syncFolder(filepath.Dir(path))
	return setAside, nil
}
