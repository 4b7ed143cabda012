package hostconfig

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	backupSuffix  = ".qauto-mcp.bak"
	byteOrderMark = "\ufeff"
	// Users put passwords in these files, so only the owner may read a new one.
	privateFile, privateFolder = 0o600, 0o700
)

// configFile is a host's file as it was read.
type configFile struct {
	path string
	// info is nil if there is no file yet.
	info      fs.FileInfo
	bom, text string
}

func readConfig(path string) (configFile, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return configFile{path: path}, nil
	}
	if err != nil {
		return configFile{}, err
	}
	if !info.Mode().IsRegular() {
		return configFile{}, errors.New("it is not a file; name the configuration file itself")
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return configFile{}, err
	}
	text := strings.TrimPrefix(string(content), byteOrderMark)
	if strings.Contains(text, "\x00") {
		return configFile{}, errors.New("it is UTF-16 or not text at all; save it as UTF-8")
	}
	return configFile{path: path, info: info, bom: strings.TrimSuffix(string(content), text), text: text}, nil
}

// followLinks is filepath.EvalSymlinks for a path that has no loop and whose end may not exist yet.
func followLinks(path string) string {
	for {
		folder, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(folder); err == nil {
			folder = resolved
		}
		next, err := os.Readlink(path)
		if err != nil {
			return filepath.Join(folder, name)
		}
		if path = next; !filepath.IsAbs(next) {
			// Not filepath.Join, which would drop a linked folder that ".." follows.
			path = folder + string(filepath.Separator) + next
		}
	}
}

// replace gives the file a new text, and returns the path of the backup if the file existed.
func (f configFile) replace(text string) (backup string, err error) {
	mode := fs.FileMode(privateFile)
	if f.info != nil {
		// The backup goes beside the link, because the target is often in a Git repository.
		backup, mode = f.path+backupSuffix, f.info.Mode().Perm()
		if err := f.write(backup, f.text, privateFile); err != nil {
			return "", fmt.Errorf("cannot write its backup: %w", err)
		}
	}
	// A running host may have written the file since it was read.
	if now, err := readConfig(f.path); err != nil || now.text != f.text {
		return "", errors.New("another program changed it just now; close the host and try again")
	}
	target := followLinks(f.path)
	if err := os.MkdirAll(filepath.Dir(target), privateFolder); err != nil {
		return "", err
	}
	return backup, f.write(target, text, mode)
}

// write is atomic: a reader, or a crash, finds either the whole old file at path or the whole new one.
func (f configFile) write(path, text string, mode fs.FileMode) error {
	temp, err := os.CreateTemp(filepath.Dir(path), ".qauto-mcp-*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if f.info != nil {
		keepOwner(temp, f.info)
	}
	_, err = temp.WriteString(f.bom + text)
	if err := errors.Join(err, temp.Chmod(mode), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}
