package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"qauto-mcp/internal/models"
)

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// nameTaken counts a log without its database too, because SQLite would apply it to a new file of that name.
func nameTaken(path string) bool { return exists(path) || exists(path+logSuffix) }

// nextName returns the first free name of garage-LABEL.db, garage-LABEL-2.db and so on, and the name before it.
func nextName(path, label string) (free, previous string) {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension) + "-" + label
	free = stem + extension
	for number := 2; nameTaken(free); number++ {
		previous, free = free, fmt.Sprintf("%s-%d%s", stem, number, extension)
	}
	return free, previous
}

// addName makes a finished file appear under a new name in one step. Unlike a rename, a hard link never overwrites.
func addName(path, name string) error {
	err := os.Link(path, name)
	if err != nil && !exists(name) {
		err = os.Rename(path, name) // the file system of a USB stick has no hard links
	}
	if err != nil {
		return cannotWrite(name, errors.Unwrap(err))
	}
	syncFolder(filepath.Dir(name))
	return nil
}

// syncFolder makes a new name survive a power cut. Windows and some file systems cannot do this, so errors are ignored.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// followLink returns the file that a symbolic link points to, also if that file is missing.
func followLink(path string) string {
	target, err := os.Readlink(path)
	if err != nil {
		return path
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if filepath.IsAbs(target) {
		return target
	}
	return filepath.Join(filepath.Dir(path), target)
}

func sameContent(a, b string) bool {
	first, errFirst := os.ReadFile(a)
	second, errSecond := os.ReadFile(b)
	return errFirst == nil && errSecond == nil && bytes.Equal(first, second)
}

// copyWithLog copies a database that is not in use, and its log if it has one.
func copyWithLog(from, to string) error {
	if err := copyFile(from+logSuffix, to+logSuffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return copyFile(from, to)
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

func cannotWrite(path string, err error) error {
	return models.Errorf(models.Unavailable,
		"Cannot write to %s: %v. Check that the folder exists, allows writing and has free space.", path, err)
}
