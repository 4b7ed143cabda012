package cli

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func executeRoot(t *testing.T, args ...string) (output string, err error) {
	t.Helper()
	var out strings.Builder
	root := newRootCommand()
	root.SetArgs(args)
	root.SetOut(&out)
	err = root.ExecuteContext(t.Context())
	return out.String(), err
}

func TestInspectByURL(t *testing.T) {
	weak := mcp.NewServer(&mcp.Implementation{Name: "weak"}, nil)
	weak.AddPrompt(&mcp.Prompt{Name: "bare", Title: "Bare"}, nil)
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return weak }, nil)
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-One") != "a, b" || r.Header.Get("X-Two") != "c:d" {
			t.Errorf("headers %v", r.Header)
		}
		handler.ServeHTTP(w, r)
	}))
	defer endpoint.Close()

	for flag, fails := range map[string]bool{
		"--strict=false": false, "--strict": true,
		"--fail-on=error": false, "--fail-on=warning": true, "--fail-on=hint": true,
	} {
		out, err := executeRoot(t, "inspect", flag, "--url", endpoint.URL, "--header", "X-One: a, b", "--header", "x-two:c:d")
		_, wrongUsage := errors.AsType[usageError](err)
		if (err != nil) != fails || wrongUsage || !strings.Contains(out, "[no-description]") {
			t.Errorf("%s: %v\n%s", flag, err, out)
		}
	}
	out, err := executeRoot(t, "inspect", "--strict", "--ignore", "no-description",
		"--url", endpoint.URL, "--header", "X-One: a, b", "--header", "x-two:c:d")
	if err != nil || !strings.Contains(out, "No findings.") {
		t.Errorf("--ignore: %v\n%s", err, out)
	}
}

func TestWrongUsageOfInspectAndInstall(t *testing.T) {
	// No server is behind the URL, and no file is written: each line is refused first.
	closed := httptest.NewServer(nil)
	closed.Close()
	t.Chdir(t.TempDir())
	for line, want := range map[string]string{
		"inspect server":              "after --",
		"inspect --":                  "after --",
		"inspect --url=":              "must start with http",
		"inspect --url URL -- server": "not both",
		"inspect --header a:Secret1":  "needs --url",
		"inspect --url URL --header a:b --header Secret1": "--header number 2",
		"inspect --url URL --timeout 0":                   "above zero",
		"inspect --fail-on=":                              "error, warning or hint",
		"inspect --ignore titles":                         "no-title",
		"inspect --against none.json":                     "inspect --json",
		"call get_cars --":                                "after --",
		"call get_cars --url=":                            "must start with http",
		"call get_cars --url URL -- server":               "not both",
		"install":                                         "claude-desktop, claude-code",
		"uninstall emacs":                                 "unknown host",
		"install cursor --print --config=":                "--config is empty",
		"install cursor --config mcp.json --base-url URL": "writes no settings",
	} {
		_, err := executeRoot(t, strings.Fields(strings.ReplaceAll(line, "URL", closed.URL))...)
		_, isUsage := errors.AsType[usageError](err)
		if !isUsage || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "Secret1") {
			t.Errorf("%s: %v, want a usage error with %q", line, err, want)
		}
	}
}
