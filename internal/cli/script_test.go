package cli_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"qauto-mcp/internal/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"qauto-mcp": func() { os.Exit(cli.Main()) }})
}

// TestScripts runs each file in testdata as a user with an empty home folder.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, "home")
			for _, name := range []string{"HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"} {
				env.Setenv(name, home)
			}
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return os.MkdirAll(home, 0o700)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits STATUS COMMAND [ARG ...] runs a command and requires that exit status.
func exits(script *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := script.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		script.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		script.Fatalf("exit status %d, want %s", status, args[0])
	}
}
