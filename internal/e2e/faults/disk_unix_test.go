//go:build unix

package faults

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// withFileLimit starts a server whose files cannot grow past a number of 512-byte blocks. That needs no privilege.
func withFileLimit(t *testing.T, settings testkit.Settings, blocks string) *testkit.Client {
	command := testkit.Command(t, settings)
	command.Args = []string{"sh", "-c", `ulimit -f "$1" && exec "$0"`, command.Path, blocks}
	command.Path = "/bin/sh"
	return testkit.Connect(t, &mcp.CommandTransport{Command: command}, "")
}

func TestFullDiskIsExplainedAndLosesNothing(t *testing.T) {
	t.Parallel()
	settings, fills := newGarageFile(t), history(5000)
	importAll := testkit.Args{"brand": "Audi", "model": "TT", "text": csvOf(fills), "apply": true}
	client := withFileLimit(t, settings, "900")

	client.Want(models.Unavailable, "import_expenses", importAll, "disk", "Nothing was imported")
	testkit.Equal(t, len(client.Cars()), 0) // reading needs no space

	client.Want("imported", "import_expenses", testkit.Args{
		"brand": "Audi", "model": "TT", "text": csvOf(fills[:1]), "apply": true,
	})
	stored := 1
	for client.Call("add_expense", argsOf(fills[stored])).Status != "error" {
		stored++
	}
	client.Want(models.Unavailable, "add_expense", argsOf(fills[stored]), "disk")
	must(t, client.Close())

	client = testkit.Stdio(t, settings)
	testkit.Equal(t, logOf(client), fills[:stored])
	client.Want("imported", "import_expenses", importAll)
	testkit.Equal(t, logOf(client), fills)
}

func TestExportToAFullDiskLeavesNoHalfFile(t *testing.T) {
	t.Parallel()
	hosted, folder := testkit.NewHosted(t), t.TempDir() // a remote garage, so that only the export needs the disk
	client := withFileLimit(t, hosted.Account(t, driver).With(testkit.Settings{"QAUTO_FILES_DIR": folder}), "1")
	client.Want("imported", "import_expenses", testkit.Args{
		"brand": "Audi", "model": "TT", "text": csvOf(history(40)), "apply": true,
	})

	for _, name := range []string{"fuel.csv", "fuel.xlsx"} {
		reply := client.Call("export_expenses", testkit.Args{"path": name})
		testkit.Equal(t, reply.Status, "error")
		testkit.Mentions(t, reply.Message, name, syscall.EFBIG.Error())
	}
	left, err := os.ReadDir(folder)
	must(t, err)
	testkit.Equal(t, len(left), 0)
}

func TestReadOnlyFolderIsExplainedAndLosesNothing(t *testing.T) {
	t.Parallel()
	user := newOrdinaryUser(t)
	folder := filepath.Join(user.home, "garage")
	settings := testkit.Settings{"QAUTO_DATABASE": filepath.Join(folder, "garage.db"), "QAUTO_FILES_DIR": folder}
	connect := func() *testkit.Client {
		return testkit.Connect(t, &mcp.CommandTransport{Command: user.command(t, settings)}, "")
	}
	client := connect()
	client.Want("imported", "import_expenses", testkit.Args{
		"brand": "Audi", "model": "TT", "text": csvOf(history(5)), "apply": true,
	})

	must(t, os.Chmod(folder, 0o555))
	t.Cleanup(func() { must(t, os.Chmod(folder, 0o700)) })
	client.Want("error", "export_expenses", testkit.Args{"path": "fuel.csv"}, "fuel.csv", syscall.EACCES.Error())
	must(t, os.Chmod(folder, 0o700))
	must(t, client.Close())

	must(t, os.Chmod(folder, 0o555))
	for _, database := range []string{"garage.db", "new.db", "new/garage.db"} {
		path := filepath.Join(folder, database)
		command := user.command(t, testkit.Settings{"QAUTO_DATABASE": path}, "call", "add_car", "brand=BMW", "model=X5")
		output, _ := command.CombinedOutput() // the exit status is checked
		testkit.Equal(t, command.ProcessState.ExitCode(), 1)
		testkit.Contains(t, string(output), path, "read-only", "QAUTO_DATABASE")
		testkit.Equal(t, strings.Count(string(output), "\n"), 1)
	}

	must(t, os.Chmod(folder, 0o700))
	client = connect()
	testkit.Equal(t, len(client.Cars()), 1)
	testkit.Equal(t, logOf(client), history(5))
}

// ordinaryUser is bound by permissions: the test's own user, or nobody in place of root.
type ordinaryUser struct {
	home, program string
	account       *syscall.SysProcAttr
}

func newOrdinaryUser(t *testing.T) ordinaryUser {
	self, err := os.Executable()
	must(t, err)
	if os.Geteuid() != 0 {
		return ordinaryUser{home: t.TempDir(), program: self}
	}
	const nobody = 65534
	home, err := os.MkdirTemp("", "ordinary") // another user cannot enter t.TempDir, or the folder of the test binary
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(home)) })
	must(t, os.Chown(home, nobody, nobody))
	credential := &syscall.Credential{Uid: nobody, Gid: nobody}
	user := ordinaryUser{home, filepath.Join(home, "qauto-mcp"), &syscall.SysProcAttr{Credential: credential}}
	// Not os.WriteFile: a process that another test starts meanwhile would inherit the open file, and it could not be run.
	must(t, exec.Command("install", "-m", "755", self, user.program).Run())
	return user
}

func (u ordinaryUser) command(t *testing.T, settings testkit.Settings, args ...string) *exec.Cmd {
	command := testkit.Command(t, settings.With(testkit.Settings{"HOME": u.home}), args...)
	command.Path, command.SysProcAttr = u.program, u.account
	return command
}
