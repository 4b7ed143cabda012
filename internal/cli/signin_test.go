package cli_test

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"qauto-mcp/internal/testkit"
	"qauto-mcp/internal/transport"
)

// serveWithOAuth starts a shared server on loopback, and returns its MCP endpoint.
func serveWithOAuth(t *testing.T) string {
	site := httptest.NewUnstartedServer(nil)
	origin := "http://" + site.Listener.Addr().String()
	server, _ := testkit.NewServer(t, testkit.Settings{
		"MCP_TRANSPORT": "http", "MCP_PUBLIC_URL": origin, "MCP_SECRET": "a secret that is long enough",
		"QAUTO_DATABASE": filepath.Join(t.TempDir(), "garage.db"), "QAUTO_TIMEOUT": "300",
	})
	site.Config.Handler = transport.Handler(server)
	site.Start()
	t.Cleanup(site.Close)
	return origin + "/mcp"
}

// runWithBrowser runs a command, and gives browse each page that it shows.
func runWithBrowser(t *testing.T, browse func(page string), args ...string) (stdout, stderr string, err error) {
	command := exec.CommandContext(t.Context(), "qauto-mcp", append(args, "--timeout", "5m")...)
	command.Env = append(os.Environ(), "BROWSER=no-such-browser", "CI=")
	var out, log strings.Builder
	command.Stdout = &out
	pipe, _ := command.StderrPipe() // Start reports the same trouble
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(io.TeeReader(pipe, &log)); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), "http://") {
			browse(lines.Text())
		}
	}
	err = command.Wait()
	return out.String(), log.String(), err
}

// visit sends a form, and follows redirects as a browser does.
func visit(t *testing.T, page string, form url.Values, wantStatus int) {
	t.Helper()
	response, err := http.PostForm(page, form)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != wantStatus {
		t.Fatalf("HTTP %d, want %d", response.StatusCode, wantStatus)
	}
}

func TestCallAndInspectSignInThroughTheBrowser(t *testing.T) {
	endpoint := serveWithOAuth(t)
	form := url.Values{
		"email": {"ann@example.com"}, "password": {testkit.Password}, "name": {"Ann"}, "lastName": {"Driver"},
	}
	signUp := func(page string) { visit(t, page+"&prompt=create", form, http.StatusOK) }
	signIn := func(page string) { visit(t, page, form, http.StatusOK) }

	out, log, err := runWithBrowser(t, signUp,
		"call", "add_car", "brand=Porsche", "model=911", "mileage=12000", "--url", endpoint)
	if err != nil {
		t.Fatal(err, log)
	}
	testkit.Contains(t, out, `"status": "added"`, `"account": "ann@example.com"`)

	out, log, err = runWithBrowser(t, signIn, "inspect", "--strict", "--url", endpoint)
	if err != nil {
		t.Fatal(err, log)
	}
	testkit.Contains(t, out, "tool add_car")
}

func TestNoSignInIsTriedInCI(t *testing.T) {
	command := exec.CommandContext(t.Context(), "qauto-mcp", "inspect", "--url", serveWithOAuth(t))
	command.Env = append(os.Environ(), "BROWSER=no-such-browser", "CI=true")
	out, err := command.CombinedOutput()
	if err == nil {
		t.Error("the command succeeded")
	}
	testkit.Contains(t, string(out), "CI is set", "--header")
}

func TestASignInThatIsDenied(t *testing.T) {
	deny := func(page string) {
		address, _ := url.Parse(page)
		back := address.Query().Get("redirect_uri")
		visit(t, back+"?code=stray&state=another", nil, http.StatusNotFound)
		visit(t, back+"?error=access_denied&state="+address.Query().Get("state"), nil, http.StatusOK)
	}
	out, log, err := runWithBrowser(t, deny, "call", "get_cars", "--url", serveWithOAuth(t))
	if err == nil || out != "" {
		t.Errorf("%q, %v", out, err)
	}
	testkit.Contains(t, log, "access_denied", "--header")
}
