package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// maxCheckedFileSize limits the time that opening spends on reading every page.
// In a larger file, a damaged page is found when it is used.
const maxCheckedFileSize = 8 << 20

// logSuffix ends the name of a database's write-ahead log, which holds its latest writes.
const logSuffix = "-wal"

func openSQLite(ctx context.Context, location string) (*Store, error) {
	path, err := filepath.Abs(location)
	if err != nil {
		return nil, cannotOpen(location, err)
	}
	s, err := openFile(ctx, path)
	if err != nil {
		return nil, cannotOpen(path, err)
	}
	return s, nil
}

func openFile(ctx context.Context, path string) (*Store, error) {
	switch err := createPrivateFile(path); {
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return nil, withCause(errReadOnly, err)
	case errors.Is(err, syscall.ENOSPC):
		return nil, withCause(errDiskFull, err)
	case err != nil:
		return nil, err
	}
	s, version, err := connectChecked(ctx, path)
	if err != nil {
		return nil, err
	}
	if err := s.prepareFile(ctx, path, version); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// prepareFile turns the write-ahead log on, upgrades an older format, and clears away what a killed process left.
func (s *Store) prepareFile(ctx context.Context, path string, version int) error {
	// The mode is kept in the file, so only a new file or a restored backup is written to here.
	if _, err := one(ctx, s.Reader, column[string], `PRAGMA journal_mode = WAL`); err != nil {
		return err
	}
	for _, name := range slices.Compact([]string{path, followLink(path)}) { // a restore works beside the real file
		removeAbandonedFolders(filepath.Dir(name))
	}
	if version < latestVersion {
		if err := s.backUpOldFormat(ctx, path); err != nil {
			return err
		}
		if err := s.migrate(ctx); err != nil {
			return err
		}
	}
	if compact, err := s.engine.compaction(ctx, s.Reader); err == nil && compact != nil {
		compact()
	}
	return s.Ping(ctx)
}

// createPrivateFile creates a missing file, because SQLite would make it readable for all users.
// It never opens an existing file, because closing it would release this process's locks on it.
func createPrivateFile(path string) error {
	if info, err := os.Stat(path); err == nil {
		switch {
		case !info.Mode().IsRegular():
			return fmt.Errorf("it is a folder or a device, and a file such as %s is needed",
				filepath.Join("qauto-mcp", "garage.db"))
		case info.Size() == 0:
			return os.Chmod(path, 0o600)
		}
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil // another process was quicker
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// connectChecked connects to a file and returns its schema's version. It changes no byte of a file that it refuses.
func connectChecked(ctx context.Context, path string) (*Store, int, error) {
	path, err := filepath.EvalSymlinks(path) // SQLite keeps its log beside the real file
	if err != nil {
		return nil, 0, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, err
	}
	s, hasLog, err := connectToRead(path)
	if err != nil {
		return nil, 0, err
	}
	version, err := s.checkFile(ctx, info.Size(), hasLog)
	if err != nil {
		return nil, 0, errors.Join(err, s.Close())
	}
	if !hasLog {
		return s, version, nil
	}
	// The writable connection is made before this one closes, so that SQLite need not read the whole log again.
	defer s.Close()
	writable, err := connectSQLite(path, "rw")
	if err != nil {
		return nil, 0, err
	}
	if err := writable.retry(ctx, writable.db.Ping); err != nil {
		return nil, 0, errors.Join(err, writable.Close())
	}
	return writable, version, nil
}

// connectToRead chooses the mode that leaves the files as they are. On closing, a writable connection would merge a
// write-ahead log into the file, and a read-only one would leave an empty log behind where there was none.
func connectToRead(path string) (s *Store, hasLog bool, err error) {
	hasLog, mode := exists(path+logSuffix), "rw"
	if hasLog {
		mode = "ro"
	}
	s, err = connectSQLite(path, mode)
	return s, hasLog, err
}

// checkFile returns the schema's version, or refuses a file that is damaged or is no garage of this program.
func (r Reader) checkFile(ctx context.Context, size int64, hasLog bool) (int, error) {
	version, err := r.version(ctx)
	if err != nil {
		return 0, err
	}
	// SQLite notices pages that are missing, but not a last page that is incomplete.
	pageSize, err := one(ctx, r, column[int64], `PRAGMA page_size`)
	if err != nil {
		return 0, err
	}
	if !hasLog && size%pageSize != 0 {
		return 0, withCause(errDamaged, errors.New("it ends in the middle of a page"))
	}
	if size > maxCheckedFileSize {
		return version, nil
	}
	return version, r.checkPages(ctx, `PRAGMA quick_check(1)`)
}

// checkPages runs one of SQLite's checks, which answer "ok" or name the damage.
func (r Reader) checkPages(ctx context.Context, pragma string) error {
	result, err := one(ctx, r, column[string], pragma)
	if err == nil && result != "ok" {
		return withCause(errDamaged, fmt.Errorf("%q", result))
	}
	return err
}
