package access

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// page is the garage's page in a browser that may use it.
type page struct {
	*site
	headers map[string]string
}

// startOpen runs `qauto-mcp open`, and takes the key from the address that it prints.
func startOpen(t *testing.T, settings testkit.Settings, flags ...string) page {
	s := &site{t: t, log: &testkit.Log{}, http: &http.Client{Transport: testkit.NewTransport()}}
	command := testkit.Command(t, settings, append([]string{"open", "--log-level=DEBUG"}, flags...)...)
	command.Stderr = s.log
	stdout, err := command.StdoutPipe()
	s.must(err)
	s.must(command.Start())
	t.Cleanup(func() {
		s.http.CloseIdleConnections()
		_ = command.Process.Kill() // it may have ended already
		_ = command.Wait()
	})

	line, _ := bufio.NewReader(stdout).ReadString('\n')
	origin, key, found := strings.Cut(strings.TrimSpace(line), "/#key=")
	if !found || !strings.HasPrefix(origin, "http://127.0.0.1:") {
		t.Fatalf("it printed %q, and logged:\n%s", line, s.log)
	}
	s.url = origin
	s.keepFromLog(key)
	return page{s, map[string]string{"Authorization": "Bearer " + key}}
}

// want calls a tool that must work, and returns its data.
func (p page) want(tool, input string) gjson.Result {
	p.t.Helper()
	answer := p.call(p.headers, tool, input)
	if !answer.worked() {
		p.t.Fatalf("%s: %d %.400s", tool, answer.StatusCode, answer.body)
	}
	return gjson.Get(answer.body, "result.structuredContent.data")
}

func (p page) offers(tool string) bool {
	return strings.Contains(p.rpc(p.headers, "tools/list", "{}").body, `"name":"`+tool+`"`)
}

const newCar = `{"brand":"Zebra","model":"One","custom":true}`

func TestOpenLetsInOnlyTheKeyWhateverTheSettings(t *testing.T) {
	t.Parallel()
	p := startOpen(t, testkit.Settings{
		"MCP_TRANSPORT": "http", "MCP_HOST": "0.0.0.0", "MCP_HTTP_PATH": "/other", "MCP_FALLBACK_ACCOUNT": "on",
		"MCP_ALLOWED_HOSTS": "*", "MCP_ALLOWED_ORIGINS": "https://wiki.example.com", "MCP_SERVE_API": "true",
		"MCP_PUBLIC_URL": "https://garage.example.com", "MCP_SECRET": "a secret that is long enough",
	}, "--no-browser")
	p.want("add_car", newCar)
	key := p.headers["Authorization"]

	for _, headers := range []map[string]string{
		nil, testkit.Credentials(ann), {"Authorization": "Bearer "}, {"Authorization": key[:len(key)-1]},
	} {
		testkit.Equal(t, p.call(headers, "get_cars", "{}").StatusCode, http.StatusUnauthorized)
	}
	for _, origin := range []string{"https://wiki.example.com", "http://127.0.0.1:7777", "null"} {
		answer := p.call(map[string]string{"Authorization": key, "Origin": origin}, "get_cars", "{}")
		testkit.Equal(t, answer.StatusCode, http.StatusForbidden)
	}
	rebound := p.call(map[string]string{"Authorization": key, "Host": "garage.example.com"}, "get_cars", "{}")
	testkit.Equal(t, rebound.StatusCode, http.StatusForbidden)
	for _, path := range []string{"/other", "/api/cars", "/api-docs", "/metrics", "/health", "/oauth/authorize"} {
		testkit.Equal(t, p.send(http.MethodGet, path, "", p.headers).StatusCode, http.StatusNotFound)
	}

	html := p.send(http.MethodGet, "/", "", nil)
	testkit.Contains(t, html.Header.Get("Content-Security-Policy"), "frame-ancestors 'none'")
	testkit.Equal(t, ofTheGarage.MatchString(html.body), false)
	testkit.Equal(t, len(html.Cookies()), 0)
}

func TestOpenActsAsStdioDoes(t *testing.T) {
	t.Parallel()
	home := testkit.Home(t).With(testkit.Settings{"MCP_TOOLSETS": "cars"})
	testkit.Stdio(t, home).Want("added", "add_car", args{"brand": "Zebra", "model": "One", "custom": true})

	p := startOpen(t, home, "--no-browser")
	testkit.Contains(t, p.want("get_cars", "{}").Raw, "Zebra")
	testkit.Equal(t, []bool{p.offers("add_trip"), p.offers("share_garage")}, []bool{true, false})
	testkit.Equal(t, p.call(p.headers, "export_expenses", `{"path":"log.csv"}`).worked(), false)

	readOnly := startOpen(t, home.With(testkit.Settings{"MCP_READ_ONLY": "true"}), "--no-browser")
	testkit.Equal(t, []bool{readOnly.offers("get_trips"), readOnly.offers("add_trip")}, []bool{true, false})
}

func TestOpenUsesTheAccountOfARemoteQAuto(t *testing.T) {
	t.Parallel()
	remote := newSite(t, nil)
	remote.signUp(ann).Want("added", "add_car", args{"brand": "Zebra", "model": "One", "custom": true})
	p := startOpen(t, testkit.Settings{
		"QAUTO_BASE_URL": remote.url + "/api", "QAUTO_EMAIL": ann, "QAUTO_PASSWORD": testkit.Password,
	}, "--no-browser")
	p.keepFromLog(testkit.Password)
	testkit.Contains(t, p.want("get_overview", "{}").Raw, "Zebra")

	hosted := startOpen(t, testkit.Settings{"QAUTO_BASE_URL": testkit.NewHosted(t).URL}, "--no-browser")
	testkit.Equal(t, []bool{hosted.offers("add_expense"), hosted.offers("add_cost")}, []bool{true, false})
}

func TestOpenKeepsTheKeyOffTheBrowsersCommandLine(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the browser here is a shell script")
	}
	t.Parallel()
	browser := filepath.Join(t.TempDir(), "browser")
	if err := os.WriteFile(browser, []byte("#!/bin/sh\necho \"$@\" > \"$0.args\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	p := startOpen(t, testkit.Settings{"BROWSER": browser})
	var commandLine []byte
	testkit.Eventually(t, "the browser's start", func() bool {
		commandLine, _ = os.ReadFile(browser + ".args")
		return bytes.HasSuffix(commandLine, []byte("\n"))
	})

	file := strings.TrimSpace(string(commandLine))
	content, err := os.ReadFile(file)
	p.must(err)
	testkit.Contains(t, string(content), p.url+"/#key="+strings.TrimPrefix(p.headers["Authorization"], "Bearer "))
	info, err := os.Stat(file)
	p.must(err)
	testkit.Equal(t, info.Mode().Perm(), 0o600)

	p.send(http.MethodGet, "/", "", nil)
	_, err = os.Stat(file)
	testkit.Equal(t, os.IsNotExist(err), true)
}

func TestTheLargestFileGoesUpAndComesDownInABrowser(t *testing.T) {
	t.Parallel()
	shared := newSite(t, nil)
	shared.signUp(ann)
	content := base64.StdEncoding.EncodeToString([]byte("%PDF-1.4" + strings.Repeat(" ", models.MaxFileBytes-8)))
	for _, p := range []page{startOpen(t, nil, "--no-browser"), {shared, shared.browser(ann, false)}} {
		p.want("add_car", newCar)
		id := p.want("attach_file", fmt.Sprintf(`{"car":"One","name":"a.pdf","content":%q}`, content)).Get("id")
		answer := p.call(p.headers, "resource qauto://files/"+id.Raw, "")
		if gjson.Get(answer.body, "result.contents.0.blob").Str != content {
			t.Errorf("the file came down as %.400s", answer.body)
		}
	}
}
