package hostconfig

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

// Executable returns the absolute path by which a host can start this program from now on.
func Executable() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("cannot find this program's own path: %w", err)
	}
	if builtByGoRun(path) {
		return "", errors.New("this is the temporary binary of `go run`, which Go deletes later; " +
			"run `go install ./cmd/qauto-mcp`, then this command again as `qauto-mcp install ...`")
	}
	// A package manager's link stays valid after an upgrade, but the versioned file behind it is removed.
	if started, err := exec.LookPath(os.Args[0]); err == nil && sameFile(started, path) {
		path = started
	}
	return filepath.Abs(path)
}

// goRunPath recognises Go's work folder and build cache by their layout,
// because GOTMPDIR and GOCACHE can put them anywhere.
var goRunPath = regexp.MustCompile(`/(go-build\d+/b\d+/exe|[0-9a-f]{2}/[0-9a-f]{64}-d)/[^/]+$`)

func builtByGoRun(path string) bool { return goRunPath.MatchString(filepath.ToSlash(path)) }

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
