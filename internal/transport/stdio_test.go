package transport

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/app"
	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/server"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/toolkit"
)

// newServer returns the real server with no backend behind it.
func newServer(t *testing.T, settings map[string]string) *server.Server {
	cfg, err := config.Parse(config.Source{Name: "test", Values: settings})
	if err != nil {
		t.Fatal(err)
	}
	log := slog.New(slog.DiscardHandler)
	sessions := session.New(qauto.New(qauto.Options{BaseURL: &url.URL{}, Log: log}), session.Options{Shared: cfg.HTTP})
	return server.New(&app.App{Config: cfg, Log: log, Sessions: sessions}, "test", log)
}

// toyArgs tell a toy tool how to behave. Its times are seconds on the test's fake clock.
type toyArgs struct {
	Takes         time.Duration `json:",omitempty"`
	IgnoresCancel bool          `json:",omitempty"`
	Becomes       string        `json:",omitempty"`
}

// toyServer has a toy in the place of each tool. Each answers with its caller's account.
func toyServer(t *testing.T) *server.Server {
	s := newServer(t, nil)
	var account atomic.Value
	account.Store("owner")
	s.Kit.Identify = func(*mcp.RequestExtra, string) models.Caller {
		return models.Caller{Account: account.Load().(string)}
	}
	toy := func(ctx context.Context, caller models.Caller, args toyArgs) (*toolkit.Reply, error) {
		if args.IgnoresCancel {
			ctx = t.Context()
		}
		select {
		case <-time.After(args.Takes * time.Second):
			account.Store(cmp.Or(args.Becomes, account.Load().(string)))
			return &toolkit.Reply{Status: toolkit.Status(caller.Account)}, nil
		case <-ctx.Done():
			return &toolkit.Reply{Status: "interrupted"}, nil
		}
	}
	for i, tool := range s.Kit.Tools {
		tool.Wrapper, tool.WithoutLogbook = "", toolkit.Form{}
		s.Kit.Tools[i] = toolkit.NewTool(tool.Spec, toy)
	}
	s.Kit.Register(s.Server)
	return s
}

// output keeps each line in short: an id and its outcome, such as 2:ok, 3:-32600 or [4:ok 5:ok].
type output struct {
	mu    sync.Mutex
	lines []string
}

func (o *output) Write(line []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.lines = append(o.lines, summary(line))
	return len(line), nil
}

func summary(line []byte) string {
	var batch []json.RawMessage
	if json.Unmarshal(line, &batch) == nil {
		var parts []string
		for _, reply := range batch {
			parts = append(parts, summary(reply))
		}
		slices.Sort(parts)
		return fmt.Sprint(parts)
	}
	var reply struct {
		ID     json.RawMessage
		Error  *struct{ Code int }
		Result struct{ StructuredContent struct{ Status, Code string } }
	}
	if json.Unmarshal(line, &reply) != nil {
		return string(line)
	}
	if reply.Error != nil {
		return fmt.Sprintf("%s:%d", reply.ID, reply.Error.Code)
	}
	content := reply.Result.StructuredContent
	return fmt.Sprintf("%s:%s", reply.ID, cmp.Or(content.Code, content.Status, "ok"))
}

const (
	initialize = `{"jsonrpc":"2.0","id":0,"method":"initialize",` +
		`"params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`
	newProtocol = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",` +
		`"io.modelcontextprotocol/clientCapabilities":{}}`
	initialized = `{"jsonrpc":"2.0","method":"notifications/initialized"}`
)

func ping(id any) string { return fmt.Sprintf(`{"jsonrpc":"2.0","id":%v,"method":"ping"}`, id) }

func toolCall(id int, tool string, args toyArgs) string {
	encoded, _ := json.Marshal(args)
	const format = `{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":%s}}`
	return fmt.Sprintf(format, id, tool, encoded)
}

func cancelNotice(id any) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":%v}}`, id)
}

func onNewProtocol(line string) string {
	return strings.Replace(line, `"params":{`, `"params":{`+newProtocol+",", 1)
}

// wantReplies pipes in a script. Each line is sent when the server has done all that it can at once.
func wantReplies(t *testing.T, script []string, want string) {
	synctest.Test(t, func(t *testing.T) {
		in, host := io.Pipe()
		go func() {
			defer host.Close()
			for _, line := range script {
				fmt.Fprintln(host, line)
				time.Sleep(time.Millisecond)
			}
		}()
		var out output
		if err := ServeStdio(t.Context(), toyServer(t), in, &out); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(out.lines, " "); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	})
}

func TestALineIsAnsweredAndEndsNothing(t *testing.T) {
	batch := func(messages ...string) string { return "[" + strings.Join(messages, ",") + "]" }
	for name, test := range map[string]struct{ line, want string }{
		"blank":               {" \r", ""},
		"BOM and spaces":      {"\uFEFF " + ping(1) + " \r", "1:ok"},
		"a large id":          {ping(9007199254740993), "9007199254740993:ok"},
		"an empty id":         {ping(`""`), `"":ok`},
		"broken JSON":         {`{"jsonrpc":"2.0","id":1,`, ":-32700"},
		"two messages":        {ping(1) + ping(2), ":-32700"},
		"a number":            {"42", ":-32600"},
		"an object as id":     {ping("{}"), ":-32600"},
		"no version":          {`{"id":0,"method":"ping"}`, "0:-32600"},
		"no method":           {`{"jsonrpc":"2.0","id":1}`, "1:-32600"},
		"a response":          {`{"jsonrpc":"2.0","id":1,"result":{}}`, ""},
		"a bad cancel notice": {cancelNotice("[]"), ""},
		"a cancel with an id": {
			`{"jsonrpc":"2.0","id":1,"method":"notifications/cancelled","params":{"requestId":1}}`, "1:-32600",
		},
		"too deep":           {`{"id":1,"params":` + strings.Repeat("[", maxMessageDepth), "1:-32600"},
		"too large":          {ping(1) + strings.Repeat(" ", maxMessageBytes), "1:-32600"},
		"a batch":            {batch(ping(1), initialized, "5", ping(2)), "[1:ok 2:ok :-32600]"},
		"a batch of notices": {batch(initialized), ""},
		"a repeated id":      {batch(ping(1), ping(1)), "[1:-32600 1:ok]"},
		"an empty batch":     {batch(), ":-32600"},
		"too long a batch":   {batch(slices.Repeat([]string{initialized}, maxBatchSize+1)...), ":-32600"},
	} {
		t.Run(name, func(t *testing.T) {
			wantReplies(t, []string{initialize, test.line, ping(99)}, strings.ReplaceAll("0:ok "+test.want+" 99:ok", "  ", " "))
		})
	}
}

func TestTheOrderAndTheEndOfCalls(t *testing.T) {
	const hour = 3600
	slowSignIn := toolCall(1, "signin", toyArgs{Takes: 2, Becomes: "ann"})
	for name, test := range map[string]struct {
		script []string
		want   string
	}{
		"calls run at once": {
			[]string{initialize, toolCall(1, "add_car", toyArgs{Takes: 2}), toolCall(2, "add_car", toyArgs{})},
			"0:ok 2:owner 1:owner",
		},
		"only calls that need an account wait for a switch": {
			[]string{
				initialize, slowSignIn, toolCall(2, "add_car", toyArgs{Takes: 1}),
				toolCall(3, "get_brands", toyArgs{}), ping(4),
			},
			"0:ok 3:owner 4:ok 1:owner 2:ann",
		},
		"a switch neither waits for an earlier call nor changes its caller": {
			[]string{initialize, toolCall(1, "add_car", toyArgs{Takes: 2}), toolCall(2, "signin", toyArgs{Becomes: "ann"})},
			"0:ok 2:owner 1:owner",
		},
		"a waiting call can be cancelled, and the next one still waits": {
			[]string{
				initialize, slowSignIn, toolCall(2, "add_car", toyArgs{}), cancelNotice(2),
				toolCall(3, "add_car", toyArgs{Takes: 1}),
			},
			"0:ok 2:unavailable 1:owner 3:ann",
		},
		"a call that the SDK refuses gives up its turn": {
			[]string{toolCall(1, "signin", toyArgs{}), initialize, toolCall(2, "add_car", toyArgs{})},
			"1:-32600 0:ok 2:owner",
		},
		"an id is in use until its reply": {
			[]string{initialize, slowSignIn, ping(1), ping(2), ping(2)},
			"0:ok 1:-32600 2:ok 2:ok 1:owner",
		},
		"a cancelled call is answered on an old revision": {
			[]string{initialize, slowSignIn, cancelNotice(1)},
			"0:ok 1:interrupted",
		},
		"a cancelled switch gets no reply on the new revision, but keeps its turn": {
			[]string{
				onNewProtocol(toolCall(1, "signin", toyArgs{Takes: 2, IgnoresCancel: true, Becomes: "ann"})),
				cancelNotice(1), onNewProtocol(toolCall(2, "add_car", toyArgs{})),
			},
			"2:ann",
		},
		"the server waits for as long as replies keep coming": {
			[]string{initialize, toolCall(1, "add_car", toyArgs{Takes: 3}), toolCall(2, "add_car", toyArgs{Takes: 6})},
			"0:ok 1:owner 2:owner",
		},
		"a hung call is cancelled": {
			[]string{onNewProtocol(toolCall(1, "add_car", toyArgs{Takes: hour}))},
			"1:interrupted",
		},
		"a call that ignores that is abandoned, and those behind it never start": {
			[]string{
				initialize, toolCall(1, "signin", toyArgs{Takes: hour, IgnoresCancel: true}),
				toolCall(2, "add_car", toyArgs{}),
			},
			"0:ok 2:unavailable 1:outcome_unknown",
		},
	} {
		t.Run(name, func(t *testing.T) { wantReplies(t, test.script, test.want) })
	}
}

func TestTheServerEndsWhateverTheHostLeavesOpen(t *testing.T) {
	for _, host := range []string{"stops reading and ends its input", "closes the output", "sends a signal"} {
		t.Run(host, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				in, toServer := io.Pipe()
				defer toServer.Close()
				fromServer, out := io.Pipe()
				defer fromServer.Close()
				ctx, signal := context.WithCancel(t.Context())
				defer signal()
				ended := make(chan error, 1)
				go func() { ended <- ServeStdio(ctx, toyServer(t), in, out) }()

				fmt.Fprintln(toServer, initialize)
				synctest.Wait()
				switch host {
				case "closes the output":
					fromServer.Close()
				case "sends a signal":
					signal()
				default:
					toServer.Close()
				}
				time.Sleep(drainTimeout + 3*cancelTimeout)
				if len(ended) == 0 || <-ended != nil {
					t.Error("the server did not end cleanly")
				}
			})
		})
	}
}
