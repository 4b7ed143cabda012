package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"qauto-mcp/internal/page"
)

// savePage writes the report's page to a new file, or in the place of an earlier such page.
// Any other file stays: a slip could otherwise destroy a garage, a log or a buyer's history.
func savePage(file string, html []byte) error {
	target, mode := file, fs.FileMode(0o600)
	if _, err := os.Lstat(file); err == nil {
		info, err := os.Stat(file)
		if err != nil || !info.Mode().IsRegular() || !isReportPage(file) {
			return usagef("%s exists and is not a page that report wrote, so it stays; give --html another name", file)
		}
		mode = info.Mode().Perm()
		if target, err = filepath.EvalSymlinks(file); err != nil { // a link to a page stays a link
			return err
		}
	}

	err := writeWhole(target, html, mode)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err // its path is the draft's, which the user never named
	}
	if err != nil {
		return fmt.Errorf("cannot write %s, so nothing was changed: %w", file, err)
	}
	return nil
}

func isReportPage(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return page.IsSaved(file)
}

// writeWhole writes a draft and then renames it, so the path holds either all of the old file or all of the new one.
func writeWhole(path string, content []byte, mode fs.FileMode) error {
	folder, prefix := filepath.Dir(path), "."+filepath.Base(path)+".qauto-mcp-draft-"
	removeDrafts(folder, prefix)
	draft, err := os.CreateTemp(folder, prefix)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_ = draft.Chmod(mode) // the file system of a USB stick has no modes
	_, err = draft.Write(content)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// removeDrafts clears up after a run that was killed while it wrote. A failure here is no reason to write no page.
func removeDrafts(folder, prefix string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
