package seal

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// KeptSecret is the path of a file with a random secret, which only its owner can read.
type KeptSecret string

// Read returns the secret, if the file has a whole one.
func (k KeptSecret) Read() (secret string, ok bool) {
	content, err := os.ReadFile(string(k))
	secret = strings.TrimSpace(string(content))
	return secret, err == nil && len(secret) >= len(rand.Text())
}

// Make writes a new secret, unless there is a file already.
func (k KeptSecret) Make() error {
	path := string(k)
	if _, err := os.Stat(path); err == nil || path == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(rand.Text() + "\n")
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	// A link never replaces a file, so processes that start together all get the first one's secret.
	if err := os.Link(draft.Name(), path); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}
