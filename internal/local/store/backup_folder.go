package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

const workFolderPattern = "qauto-mcp-*.partial"

// workFolder holds the unfinished files of a backup, upgrade or restore. SQLite writes only to a file that has a name,
// so a killed process leaves them behind. Its lock ends with it, which tells the next process to remove them.
type workFolder struct {
	path string
	lock *flock.Flock
}

func workFolderAt(path string) workFolder {
	return workFolder{path, flock.New(filepath.Join(path, "lock"))}
}

// newWorkFolder makes a private folder in dir. The caller removes it.
func newWorkFolder(dir string) (workFolder, error) {
	dir, err := filepath.Abs(dir) // SQLite would take a name that starts with "file:" for a URI
	if err != nil {
		return workFolder{}, err
	}
	removeAbandonedFolders(dir)
	for {
		path, err := os.MkdirTemp(dir, workFolderPattern)
		if err != nil {
			return workFolder{}, cannotWrite(dir, errors.Unwrap(err)) // without the temporary name
		}
		folder := workFolderAt(path)
		if folder.claim() {
			return folder, nil
		}
		folder.remove() // another process took it for abandoned before it was locked
	}
}

// claim locks a new folder, and reports whether it is still there.
func (f workFolder) claim() bool {
	if err := f.lock.Lock(); err != nil {
		// On a file system without locks, no other process can take the folder either.
		return !errors.Is(err, fs.ErrNotExist)
	}
	return exists(f.lock.Path())
}

func (f workFolder) file(name string) string { return filepath.Join(f.path, name) }

// remove ignores errors, because the next process tries again.
func (f workFolder) remove() {
	_ = os.RemoveAll(f.path)
	_ = f.lock.Close()
	_ = os.RemoveAll(f.path) // Windows keeps the lock's file while it is open
}

// removeAbandonedFolders removes the work folders in dir that no process is using.
func removeAbandonedFolders(dir string) {
	entries, _ := os.ReadDir(dir) // what cannot be listed cannot be removed
	for _, entry := range entries {
		if ours, _ := filepath.Match(workFolderPattern, entry.Name()); ours && entry.IsDir() {
			folder := workFolderAt(filepath.Join(dir, entry.Name()))
			if abandoned, _ := folder.lock.TryLock(); abandoned {
				folder.remove()
			}
		}
	}
}
