package classroom

import (
	"encoding/csv"
	"path/filepath"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
	"qauto-mcp/internal/testkit/pgtest"
)

func TestTheTeachersCommandsReachRunningReplicas(t *testing.T) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) { runAClass(t, filepath.Join(t.TempDir(), "garage.db")) })
	t.Run("postgres", func(t *testing.T) {
		testkit.OnlyLarge(t)
		runAClass(t, pgtest.Start(t).NewDatabase(t))
	})
}

func runAClass(t *testing.T, database string) {
	settings := testkit.Settings{
		"QAUTO_DATABASE": database, "MCP_SECRET": sharedSecret, "MCP_FALLBACK_ACCOUNT": "off", "MCP_SIGNUP": "closed",
	}
	var replicas replicaPair
	together(t, len(replicas), func(i int) { replicas[i] = testkit.ServeHTTP(t, settings).URL })
	users := func(args ...string) string {
		t.Helper()
		command, stderr := testkit.Command(t, settings, append([]string{"users"}, args...)...), &testkit.Log{}
		command.Stderr = stderr
		stdout, err := command.Output()
		if err != nil {
			t.Fatalf("users %v: %v\n%s", args, err, stderr)
		}
		return strings.TrimSpace(string(stdout))
	}
	connect := func(replica int, email, password string) *testkit.Client {
		return testkit.HTTP(t, replicas[replica], headersOf(email, password))
	}

	added := users("add", "ann@example.com", "bob@example.com", "--cars", "2", "--fills", "3")
	rows, err := csv.NewReader(strings.NewReader(added)).ReadAll()
	if err != nil || len(rows) != 3 {
		t.Fatal(rows, err)
	}
	email, password := rows[1][0], rows[1][1]
	ann, bob := connect(0, email, password), connect(1, rows[2][0], rows[2][1])
	testkit.Equal(t, len(ann.Fills("")), 6)
	testkit.Equal(t, ann.Cars()[0].Mileage, bob.Cars()[0].Mileage)
	ann.Want(models.NotFound, "undo", nil)

	signedIn := ann.Want("ok", "signin", testkit.Args{"email": email, "password": password})
	handle := testkit.Args{"session": handleIn(t, signedIn)}
	bob.Want("ok", "get_cars", handle).HasItems(2)
	users("signout", email)
	bob.Want(models.NotSignedIn, "get_cars", handle)

	ann.Want("added", "add_car", testkit.Args{"model": "TT"})
	users("reset", email, "--yes")
	ann.Want("ok", "get_cars", nil).HasItems(0)
	ann.Want(models.NotFound, "undo", nil)

	password = users("passwd", email)
	if refusal := ann.Want(models.NotSignedIn, "get_cars", nil); strings.Contains(refusal.Message, "QAUTO_") {
		t.Errorf("a student is told of the server's settings: %s", refusal.Message)
	}
	ann = connect(1, email, password)
	ann.Want("ok", "get_cars", nil)

	users("delete", email, "--yes")
	ann.Want(models.NotSignedIn, "get_cars", nil)
	bob.Want("ok", "get_cars", nil).HasItems(2)
}
