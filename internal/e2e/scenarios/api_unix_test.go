//go:build unix

package scenarios

import (
	"fmt"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"qauto-mcp/internal/testkit"
)

func TestTemporaryAPILeavesNothingAfterASignal(t *testing.T) {
	t.Parallel()
	for _, stop := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(stop.String(), func(t *testing.T) {
			if stop == syscall.SIGHUP && signal.Ignored(stop) {
				t.Skip("under nohup the server ignores this signal too")
			}
			folder := t.TempDir()
			countFiles := func() int {
				files, err := os.ReadDir(folder)
				if err != nil {
					t.Fatal(err)
				}
				return len(files)
			}
			settings := testkit.Settings{
				"TMPDIR": folder, "QAUTO_DATABASE": filepath.Join(folder, "own.db"), "MCP_SIGNUP": "closed",
			}
			api := testkit.ServeAPIWith(t, settings, "--temporary",
				"--user", "Ann@example.com:"+testkit.Password, "--user", "bob@example.com:With:and,1")
			testkit.Equal(t, signInStatus(t, api, "ann@example.com", testkit.Password), http.StatusOK)
			testkit.Equal(t, signInStatus(t, api, "bob@example.com", "With:and,1"), http.StatusOK)
			testkit.Equal(t, countFiles(), 1)

			if err := api.Process.Signal(stop); err != nil {
				t.Fatal(err)
			}
			<-api.Exited
			testkit.Equal(t, api.ProcessState.ExitCode(), 0)
			testkit.Equal(t, countFiles(), 0)
		})
	}
}

func signInStatus(t *testing.T, api *testkit.Process, email, password string) int {
	t.Helper()
	body := fmt.Sprintf(`{"email":%q,"password":%q}`, email, password)
	response, err := http.Post(api.URL+"/auth/signin", "application/json", strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode
}

func TestAPILogsAReplacedPassword(t *testing.T) {
	t.Parallel()
	settings := testkit.Settings{"QAUTO_DATABASE": filepath.Join(t.TempDir(), "garage.db")}
	for _, c := range []struct {
		password string
		replaced bool
	}{{"Garage2468x", false}, {"Garage2468x", false}, {"Another2468x", true}} {
		log := testkit.ServeAPIWith(t, settings, "--user", "ann@example.com:"+c.password).Log.String()
		testkit.Equal(t, strings.Contains(log, "replaced the password"), c.replaced)
		testkit.Equal(t, strings.Contains(log, c.password), false)
	}
}
