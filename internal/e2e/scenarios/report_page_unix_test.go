//go:build unix

package scenarios

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"qauto-mcp/internal/testkit"
)

func TestReportPageOnAFullDiskLeavesTheEarlierOne(t *testing.T) {
	t.Parallel()
	settings := testkit.NewHosted(t).Account(t, driver) // a remote garage, so that only the page needs the disk
	folder := t.TempDir()
	earlier, _ := reportPage(t, settings)
	if err := os.WriteFile(filepath.Join(folder, "old.html"), []byte(earlier), 0o600); err != nil {
		t.Fatal(err)
	}

	for _, name := range []string{"old.html", "new.html"} {
		command := testkit.Command(t, settings)
		command.Args = []string{
			"sh", "-c", `ulimit -f 20 && exec "$0" report --html "$1"`, command.Path, filepath.Join(folder, name),
		}
		command.Path = "/bin/sh"
		output, err := command.CombinedOutput()
		testkit.Equal(t, err != nil, true)
		testkit.Mentions(t, string(output), name, syscall.EFBIG.Error())
	}

	left, _ := os.ReadDir(folder)
	kept, _ := os.ReadFile(filepath.Join(folder, "old.html"))
	testkit.Equal(t, len(left), 1)
	testkit.Equal(t, string(kept), earlier)
}
