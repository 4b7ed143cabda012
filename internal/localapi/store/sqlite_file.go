package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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
	version, err := checkFile(ctx, path)
	if err != nil {
		return nil, err
	}
	s, err := connectSQLite(path, "rw")
	if err != nil {
		return nil, err
	}
	// The mode is kept in the file, so only a new file or a restored backup is written to here.
	_, err = one(ctx, s.Reader, column[string], `PRAGMA journal_mode = WAL`)
	if err == nil && version < latestVersion {
		if err = s.backUpOldFormat(ctx, path); err == nil {
			err = s.migrate(ctx)
		}
	}
	if err == nil {
		err = s.Ping(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// createPrivateFile creates a missing file, because SQLite would make it readable for all users.
// It never opens an existing file, because closing it would release this process's locks on it.
func createPrivateFile(path string) error {
	if info, err := os.Stat(path); err == nil {
		switch {
		case !info.Mode().IsRegular():
			return fmt.Errorf("it is a folder or a device, and a file such as %s is needed", filepath.Join("qauto-mcp", "garage.db"))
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

// checkFile returns the schema's version, or refuses the file. It changes no byte of it.
func checkFile(ctx context.Context, path string) (int, error) {
	path, err := filepath.EvalSymlinks(path) // SQLite keeps its log beside the real file
	if err != nil {
		return 0, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return 0, err
	}
	// On closing, a writable connection would merge a write-ahead log into the file,
	// and a read-only one would leave an empty log behind where there was none.
	_, err = os.Stat(path + logSuffix)
	hasLog, mode := err == nil, "rw"
	if hasLog {
		mode = "ro"
	}
	s, err := connectSQLite(path, mode)
	if err != nil {
		return 0, err
	}
	defer s.Close()

	version, err := s.version(ctx)
	if err != nil {
		return 0, err
	}
	// SQLite notices pages that are missing, but not a last page that is incomplete.
	pageSize, err := one(ctx, s.Reader, column[int64], `PRAGMA page_size`)
	if err != nil {
		return 0, err
	}
	if !hasLog && info.Size()%pageSize != 0 {
		return 0, withCause(errDamaged, errors.New("it ends in the middle of a page"))
	}
	if info.Size() > maxCheckedFileSize {
		return version, nil
	}
	result, err := one(ctx, s.Reader, column[string], `PRAGMA quick_check(1)`)
	if err == nil && result != "ok" {
		err = withCause(errDamaged, fmt.Errorf("%q", result))
	}
	return version, err
}
