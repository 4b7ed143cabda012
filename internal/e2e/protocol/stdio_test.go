package protocol

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/server"
	"qauto-mcp/internal/testkit"
	"qauto-mcp/internal/transport"
)

// pipe sends the lines and closes the input at once.
func pipe(t *testing.T, settings testkit.Settings, lines ...string) map[string][]string {
	t.Helper()
	return startPipe(t, settings, lines...).end()
}

// piped is a server whose input is still open. Once that ends, a call has a few seconds, so slow work is awaited first.
type piped struct {
	t              *testing.T
	command        *exec.Cmd
	stdin          io.Closer
	stdout, stderr testkit.Log
}

// startPipe sends the lines. The last one has no line break, unless an empty one follows.
func startPipe(t *testing.T, settings testkit.Settings, lines ...string) *piped {
	command := testkit.Command(t, settings.With(testkit.Settings{"LOG_LEVEL": "DEBUG", "MCP_LOG_LEVEL": "DEBUG"}))
	stdin, err := command.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	p := &piped{t: t, command: command, stdin: stdin}
	command.Stdout, command.Stderr = &p.stdout, &p.stderr
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { stdin.Close() })
	if _, err := io.WriteString(stdin, strings.Join(lines, "\n")); err != nil {
		t.Fatalf("%v\n%s", err, &p.stderr)
	}
	return p
}

// end closes the input and requires a clean exit. It returns the lines of the output by id.
func (p *piped) end() map[string][]string {
	p.stdin.Close()
	if err := p.command.Wait(); err != nil {
		p.t.Fatalf("%v\n%s", err, &p.stderr)
	}
	if all := p.stdout.String() + p.stderr.String(); strings.Contains(all, testkit.Password) {
		p.t.Errorf("the password is in:\n%s", all)
	}
	return repliesByID(p.t, p.stdout.String())
}

// endAfter is end, once there are this many replies.
func (p *piped) endAfter(replies int) map[string][]string {
	testkit.Eventually(p.t, "the replies", func() bool { return strings.Count(p.stdout.String(), "\n") >= replies })
	return p.end()
}

func repliesByID(t *testing.T, output string) map[string][]string {
	replies := map[string][]string{}
	for line := range strings.Lines(output) {
		reply := struct {
			Version string          `json:"jsonrpc"`
			ID      json.RawMessage `json:"id"`
		}{}
		if strings.HasPrefix(line, `[{"jsonrpc":"2.0"`) {
			reply.ID = json.RawMessage("batch")
		} else if json.Unmarshal([]byte(line), &reply) != nil || reply.Version != "2.0" {
			t.Fatalf("stdout has a line that is not JSON-RPC: %s", line)
		}
		replies[string(reply.ID)] = append(replies[string(reply.ID)], line)
	}
	return replies
}

func wantOne(t *testing.T, replies map[string][]string, id any, parts ...string) string {
	t.Helper()
	lines := replies[fmt.Sprint(id)]
	if len(lines) != 1 {
		t.Fatalf("the id %v has %d replies: %.2000q", id, len(lines), replies)
	}
	testkit.Contains(t, lines[0], parts...)
	return lines[0]
}

func TestEveryRevisionOnStdio(t *testing.T) {
	t.Parallel()
	for _, revision := range mcp.SupportedProtocolVersions() {
		c := testkit.Connect(t, &mcp.CommandTransport{Command: testkit.Command(t, nil)}, revision)
		hello := c.InitializeResult()
		testkit.Equal(t, [2]string{hello.ProtocolVersion, hello.ServerInfo.Name}, [2]string{revision, "qauto"})
		testkit.Contains(t, hello.Instructions, "qauto://cars/catalog", "analyze_cars")
		testkit.Contains(t, hello.ServerInfo.Icons[0].Source, "data:image/svg+xml")
		c.Want("added", "add_car", args{"model": "TT"})
	}
}

func TestACarSurvivesARestart(t *testing.T) {
	t.Parallel()
	home := testkit.Home(t)
	replies := startPipe(t, home, initialize(1, "2025-06-18"), call(2, "add_car", `{"model":"TT"}`), "").endAfter(2)
	wantOne(t, replies, 2, `"status":"added"`)
	testkit.Equal(t, testkit.Stdio(t, home).Cars()[0].Name(), "Audi TT")
}

func TestDiscoverThenInitializeTwice(t *testing.T) {
	t.Parallel()
	qauto := testkit.NewHosted(t)
	replies := pipe(t, qauto.Account(t, driver),
		`{"jsonrpc":"2.0","id":1,"method":"server/discover","params":{`+newProtocol+`}}`,
		initialize(2, "2025-06-18"), initialize(3, "2025-03-26"), initialize(4, "2030-01-01"),
		`{"jsonrpc":"2.0","method":"notifications/initialized"}`,
		`{"jsonrpc":"2.0","id":5,"method":"tools/list"}`,
		call(6, "add_car", "null"))
	wantOne(t, replies, 1, `"supportedVersions":["2026-07-28"`, `"cacheScope":"private"`, `"name":"qauto"`)
	wantOne(t, replies, 2, `"protocolVersion":"2025-06-18"`)
	wantOne(t, replies, 3, `"protocolVersion":"2025-03-26"`, `"name":"qauto"`)
	wantOne(t, replies, 4, `"protocolVersion":"2025-11-25"`)
	wantOne(t, replies, 5, `"name":"add_car"`)
	if reply := wantOne(t, replies, 6, "invalid_input"); strings.Contains(reply, "resultType") {
		t.Errorf("an old client got a new result: %s", reply)
	}
	testkit.Equal(t, qauto.Count("POST /auth/signin"), 0)
}

func TestNoBadLineEndsTheProcess(t *testing.T) {
	t.Parallel()
	replies := pipe(t, nil,
		"\uFEFF"+initialize(1, "2025-03-26")+" \r", "", "   ",
		`{"jsonrpc":"2.0","id":2,`, "hello", "\xff\x00",
		`42`, `[]`, `{"jsonrpc":"2.0","id":{},"method":"ping"}`,
		`{"id":3,"method":"ping"}`,
		`{"jsonrpc":"2.0","id":4}`,
		`{"jsonrpc":"2.0","id":5,"method":7}`,
		`{"jsonrpc":"2.0","id":6,"method":"fly"}`,
		`{"jsonrpc":"2.0","id":7,"method":"tools/call","params":null}`,
		`{"jsonrpc":"2.0","id":8,"method":"tools/call","params":{"name":5,"arguments":{"password":"`+testkit.Password+`"}}}`,
		`{"jsonrpc":"2.0","id":9,"method":"completion/complete","params":{"argument":{"name":"x","value":""}}}`,
		`{"jsonrpc":"2.0","id":"nobody asked","result":{}}`,
		`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":[]}}`,
		call(10, "fly", "{}"), call(11, "get_cars", "[1]"),
		call(12, "get_cars", strings.Repeat("[", 100_000)),
		call(13, "get_cars", `{"x":"`+strings.Repeat("x", 16<<20)+`"}`),
		`[{"jsonrpc":"2.0","id":14,"method":"ping"},{"jsonrpc":"2.0","method":"notifications/initialized"},`+
			`5,{"jsonrpc":"2.0","id":15,"method":"ping"}]`,
		call(16, "get_cars", "{}"))

	unnamed := strings.Join(replies[""], "")
	testkit.Equal(t, [2]int{strings.Count(unnamed, "-32700"), strings.Count(unnamed, "-32600")}, [2]int{3, 3})
	for id, want := range map[int]string{
		1: "serverInfo", 3: "-32600", 4: "-32600", 5: "-32600", 6: "-32601", 7: "-32600", 8: "-32602", 9: `"id":9`,
		10: "-32602", 11: `"code":"invalid_input"`, 12: "-32600", 13: "-32600", 16: noCars,
	} {
		wantOne(t, replies, id, want)
	}
	wantOne(t, replies, "batch", `"id":14,"result"`, `"id":15,"result"`, "-32600")
	testkit.Equal(t, len(replies[`"nobody asked"`]), 0)
}

func TestPipedCallsGoToTheAccountOfTheirTurn(t *testing.T) {
	t.Parallel()
	pair := `"email":"` + driver + `","password":"` + testkit.Password + `"`
	replies := startPipe(t, nil, initialize(1, "2025-11-25"),
		call(2, "add_car", `{"model":"TT"}`), call(3, "signup", `{"name":"Test","lastName":"Driver",`+pair+`}`),
		// This call takes a while to decode, and the one after it does not.
		call(4, "add_car", `{"model":"R8","padding":"`+strings.Repeat("x", 1<<20)+`"}`),
		call(9, "get_account", "{}"), call(5, "signout", "{}"),
		call(6, "add_car", `{"model":"Q7"}`), call(7, "signin", "{"+pair+"}"), call(8, "get_cars", "{}"), "").
		endAfter(9)
	for id, account := range map[int]string{2: "local", 4: driver, 6: "local", 8: driver} {
		wantOne(t, replies, id, `"account":"`+account+`"`)
	}
	wantOne(t, replies, 4, `"model":"R8"`)
}

// With an hour's timeout, this test ends only because the server gives the calls up.
func TestHungCallsAreAnsweredAndLeaveNoOrphan(t *testing.T) {
	qauto := testkit.NewHosted(t)
	settings := qauto.Account(t, driver).With(testkit.Settings{"QAUTO_TIMEOUT": "1h"})
	qauto.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		switch testkit.Route(r) {
		case "POST /expenses":
			testkit.Answer(429, "", "Retry-After", "5")(w, r, next)
		case "POST /auth/signup":
			testkit.Hang(w, r, next)
		default:
			next.ServeHTTP(w, r)
		}
	})
	running := startPipe(t, settings, initialize(1, "2025-11-25"),
		call(2, "import_expenses", `{"model":"TT","apply":true,"text":"Date,Odometer,Liters,Total\n2025-03-01,500,40,80"}`),
		call(3, "signup", `{"name":"Ann","lastName":"Lee","email":"ann@example.com","password":"`+testkit.Password+`"}`), "")
	testkit.Eventually(t, "both calls to hang", func() bool {
		return qauto.Count("POST /expenses") > 0 && qauto.Count("POST /auth/signup") > 0
	})
	running.stdin.Close()
	t.Parallel() // only now, so that the server's wait runs during the other tests
	replies := running.end()
	wantOne(t, replies, 2, "0 of 1") // an import says how far it got
	wantOne(t, replies, 3, `"code":"outcome_unknown"`)
}

func TestCallsInFlightAreAnsweredAtTheEndOfInput(t *testing.T) {
	t.Parallel()
	qauto := testkit.NewHosted(t)
	qauto.On("GET /cars", 100, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		time.Sleep(300 * time.Millisecond)
		next.ServeHTTP(w, r)
	})
	lines := []string{initialize(0, "2025-11-25")}
	for id := 1; id <= 30; id++ {
		lines = append(lines, call(id, "get_cars", "{}"))
	}
	running := startPipe(t, qauto.Account(t, driver), lines...)
	testkit.Eventually(t, "the sign-in to end", func() bool { return qauto.Count("GET /cars") > 0 })
	replies := running.end()
	for id := 1; id <= 30; id++ {
		wantOne(t, replies, id, noCars)
	}
}

func TestALogThatNobodyReadsBlocksNeitherRepliesNorTheExit(t *testing.T) {
	t.Parallel()
	unread, stderr, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer unread.Close()
	defer stderr.Close()
	command := testkit.Command(t, nil)
	command.Stderr = stderr
	c := testkit.Connect(t, &mcp.CommandTransport{Command: command}, "")
	for range testkit.Size(1000, 2000, 100_000) {
		result, err := c.CallTool(t.Context(), &mcp.CallToolParams{Name: "get_cars"})
		if err != nil || result.IsError {
			t.Fatal(result, err)
		}
	}
	if err := c.Close(); err != nil {
		t.Error(err)
	}
}

func FuzzStdio(f *testing.F) {
	for _, seed := range []string{
		call(1, "get_models", `{"brand":"bmw"}`), `[` + initialize(2, "") + `,{}]`, "{\n}\r\x00",
		`{"jsonrpc":"2.0","id":"a","method":"resources/read","params":{"uri":"qauto://cars/brands/%",` + newProtocol + `}}`,
		`{"jsonrpc":"2.0","id":1.5,"method":"completion/complete",` +
			`"params":{"ref":{"type":"ref/prompt","name":"review_fuel"},"argument":{"name":"car"},"context":{}}}`,
		`{"jsonrpc":"2.0","id":3,"method":"subscriptions/listen",` +
			`"params":{"notifications":{"toolsListChanged":true},` + newProtocol + `}}`,
		`{"jsonrpc":"2.0","id":4,"method":"prompts/get","params":{"name":"analyze_cars","arguments":{"units":"mi"}}}`,
	} {
		f.Add(seed)
	}
	first, log := testkit.NewServer(f, testkit.Settings{
		"MCP_TOOLSETS": "cars,fuel", "MCP_READ_ONLY": "true", "LOG_LEVEL": "ERROR",
	})
	f.Fuzz(func(t *testing.T, input string) {
		var out testkit.Log
		lines := initialize(0, "2025-11-25") + "\n" + input + "\n" + `{"jsonrpc":"2.0","id":"the very last","method":"ping"}`
		fresh := server.New(first.App, "test", first.SDKLog)
		if err := transport.ServeStdio(t.Context(), fresh, strings.NewReader(lines), &out); err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(out.String()) {
			if !json.Valid([]byte(line)) || !strings.Contains(line, `{"jsonrpc":"2.0"`) ||
				strings.Contains(line, "server stopped") {
				t.Errorf("a bad line: %s", line)
			}
		}
		testkit.Contains(t, out.String(), `"id":"the very last"`)
		if strings.Contains(log.String(), "panic") {
			t.Error(log)
		}
	})
}
