package transfer

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
)

// Files is the part of the disk that import, export and attaching may use.
type Files struct {
	// Dir holds every file, after links are followed. Relative paths start there.
	Dir string
	// Home is what ~ stands for.
	Home string
	// Disabled is for a server on HTTP, whose disk is not its callers'.
	Disabled bool
	// CommandLine turns off the limits that are meant for a model: any path works, and an export may be of any length.
	CommandLine bool
}

var errTwoSources = models.Errorf(models.InvalidInput, "Give the file in only one way, not both.")

// read returns a file's content, or just enough of it to show that it is too large to attach.
func (f Files) read(path models.Path) ([]byte, error) {
	file, err := f.open(path, os.O_RDONLY)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, models.MaxFileBytes+1))
	return content, fileError(path, err)
}

// create writes a new file and returns its full path. It never replaces one.
func (f Files) create(path models.Path, content []byte) (models.Path, error) {
	return f.stream(path, func(file io.Writer) error {
		_, err := file.Write(content)
		return err
	})
}

// stream is create for content that is too large to hold.
func (f Files) stream(path models.Path, write func(io.Writer) error) (models.Path, error) {
	file, err := f.open(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL)
	if err != nil {
		return "", err
	}
	if err = errors.Join(write(file), file.Close()); err != nil {
		_ = os.Remove(file.Name()) // half a file would block the next try
	}
	return models.Path(file.Name()), fileError(path, err)
}

func (f Files) open(path models.Path, flag int) (*os.File, error) {
	const private = 0o600
	if f.Disabled {
		return nil, models.Errorf(models.Refused, "A server on HTTP reads and writes no files.")
	}
	expanded := config.ExpandHome(string(path), f.Home)
	if f.CommandLine {
		absolute, err := filepath.Abs(expanded)
		if err != nil {
			return nil, fileError(path, err)
		}
		file, err := os.OpenFile(absolute, flag, private)
		return file, fileError(path, err)
	}

	dir, err := filepath.EvalSymlinks(f.Dir)
	if f.Dir == "" || err != nil {
		return nil, models.Errorf(models.Refused,
			"The folder for files cannot be opened. Set QAUTO_FILES_DIR to one that exists.")
	}
	name, inside := below(dir, expanded)
	if !inside && flag == os.O_RDONLY {
		// Models often pass the path that an upload has in their own sandbox.
		return nil, models.Errorf(models.Refused, "%.200q is outside %s. "+
			"If the file was uploaded to the chat, pass its content in text, or in base64 as content. "+
			"Otherwise use a path inside that folder, or change QAUTO_FILES_DIR.", path, f.Dir)
	}
	if !inside {
		return nil, models.Errorf(models.Refused,
			"%.200q is outside %s. Use a path inside that folder, or change QAUTO_FILES_DIR.", path, f.Dir)
	}
	// A root keeps the path inside the folder, even if a link changes after the check above.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fileError(models.Path(f.Dir), err)
	}
	defer root.Close()
	// Opening a pipe would wait for ever.
	if info, err := root.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, models.Errorf(models.InvalidInput, "%.200q is not a file. Give the path of one file.", path)
	}
	file, err := root.OpenFile(name, flag, private)
	return file, fileError(path, err)
}

// below returns where a path really leads, relative to dir.
func below(dir, path string) (name string, inside bool) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	name, err := filepath.Rel(dir, followLinks(filepath.Clean(path)))
	return name, err == nil && filepath.IsLocal(name)
}

// followLinks resolves as much of a path as exists.
func followLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(followLinks(parent), filepath.Base(path))
	}
	return path
}

func fileError(path models.Path, err error) error {
	switch {
	case err == nil, errors.As(err, new(*models.Error)): // the second is not about the disk
		return err
	case errors.Is(err, fs.ErrExist):
		return models.Errorf(models.Refused,
			"%.200q exists already, and a file is never overwritten. Choose another name.", path)
	case errors.Is(err, fs.ErrNotExist):
		return models.Errorf(models.NotFound, "%.200q or its folder does not exist. Check the path.", path)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return models.Errorf(models.Refused, "%.200q cannot be used: %v. Choose another path.", path, err)
}
