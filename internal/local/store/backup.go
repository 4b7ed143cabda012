package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"qauto-mcp/internal/models"
)

// Backup copies the SQLite garage at an absolute path to a new file. The garage may be in use, and it is not upgraded.
func Backup(ctx context.Context, path, file string) (models.Counts, error) {
	if nameTaken(file) {
		return nil, models.Errorf(models.Refused,
			"%s or its %s file exists, and a backup never overwrites. Give another name.", file, logSuffix)
	}
	garage, err := connectGarage(ctx, path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errNoTables) {
		return nil, noGarage(path)
	}
	if err != nil {
		return nil, cannotOpen(path, err)
	}
	defer garage.Close()

	work, err := newWorkFolder(filepath.Dir(file))
	if err != nil {
		return nil, err
	}
	defer work.remove()
	snapshot, err := garage.snapshot(ctx, work)
	if err != nil {
		return nil, err
	}
	counts, err := checkBackup(ctx, snapshot) // damage must be found now, and not on the day of the restore
	if err != nil {
		return nil, cannotOpen(path, err)
	}
	return counts, addName(snapshot, file)
}

// backUpOldFormat keeps a copy beside a garage that is about to be migrated, for the release that wrote it.
func (s *Store) backUpOldFormat(ctx context.Context, path string) error {
	// The transaction writes nothing. Its lock stops other processes from migrating during the copy.
	err := s.transact(ctx, func(ctx context.Context, tx Tx) error {
		version, err := tx.version(ctx)
		if err != nil || version < 1 || version == latestVersion {
			return err
		}
		// An empty garage has nothing to keep.
		if counts, err := tx.counts(ctx); err != nil || counts[models.AccountKind] == 1 && counts[models.CarKind] == 0 {
			return err
		}
		work, err := newWorkFolder(filepath.Dir(path))
		if err != nil {
			return err
		}
		defer work.remove()
		snapshot, err := s.snapshot(ctx, work)
		if err != nil {
			return err
		}
		name, previous := nextName(path, fmt.Sprintf("format%d-before-upgrade", version))
		if sameContent(snapshot, previous) {
			return nil // another process was quicker
		}
		return addName(snapshot, name)
	})
	if err != nil {
		return models.Errorf(models.Unavailable,
			"It needs an upgrade, which was not started because no copy could be kept first. %v", err)
	}
	return nil
}

// snapshot copies one consistent state of the garage to a private file in a work folder.
func (s *Store) snapshot(ctx context.Context, work workFolder) (string, error) {
	file, dir := work.file("snapshot.db"), filepath.Dir(work.path)
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		return "", cannotWrite(dir, errors.Unwrap(err)) // without the temporary name
	}
	return file, s.retry(ctx, func() error {
		_, err := s.db.ExecContext(ctx, `VACUUM INTO $1`, file)
		if s.isDiskFault(err) {
			return cannotWrite(dir, err) // the usual message would blame the garage's disk
		}
		return err
	})
}

var errNoTables = errors.New("no tables")

// connectGarage is connectChecked for a file that must hold a garage already.
func connectGarage(ctx context.Context, path string) (*Store, error) {
	s, version, err := connectChecked(ctx, path)
	if err == nil && version < 1 {
		return nil, errors.Join(errNoTables, s.Close())
	}
	return s, err
}

// checkBackup checks a temporary copy. It is stricter than the check at each start: it reads every page and compares
// every index with its table.
func checkBackup(ctx context.Context, path string) (models.Counts, error) {
	backup, err := connectGarage(ctx, path)
	if err != nil {
		return nil, err
	}
	defer backup.Close()
	if err := backup.checkPages(ctx, `PRAGMA integrity_check(1)`); err != nil {
		return nil, err
	}
	return backup.counts(ctx)
}

// counts reads only names that every storage format has. The built-in owner is one of the accounts.
func (r Reader) counts(ctx context.Context) (models.Counts, error) {
	counts, err := all(ctx, r, column[int], `SELECT COUNT(*) FROM users UNION ALL SELECT COUNT(*) FROM cars
		UNION ALL SELECT COUNT(*) FROM expenses`)
	if err != nil {
		return nil, err
	}
	return models.Counts{models.AccountKind: counts[0], models.CarKind: counts[1], models.FillKind: counts[2]}, nil
}
