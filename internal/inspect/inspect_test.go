package inspect

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// literalResult is a result that goes out exactly as written.
type literalResult struct {
	mcp.ResultBase
	text string
}

func (r *literalResult) MarshalJSON() ([]byte, error) { return []byte(r.text), nil }

// serverAnswering is the SDK's server, with the answers to some methods given as JSON or as an error.
func serverAnswering(answers map[string]any) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "garage", Version: "1.0"}, &mcp.ServerOptions{
		Instructions: "Read the catalog first.",
		PageSize:     2,
		Capabilities: &mcp.ServerCapabilities{
			Tools: &mcp.ToolCapabilities{}, Resources: &mcp.ResourceCapabilities{}, Prompts: &mcp.PromptCapabilities{},
		},
	})
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			switch answer := answers[method].(type) {
			case string:
				_, _ = next(ctx, method, request) // For the state that it sets.
				return &literalResult{text: answer}, nil
			case error:
				return nil, answer
			}
			return next(ctx, method, request)
		}
	})
	return server
}

func serverWithTools(tools ...string) *mcp.Server {
	return serverAnswering(map[string]any{"tools/list": `{"tools":[` + strings.Join(tools, ",") + `]}`})
}

func inspectInMemory(t *testing.T, server *mcp.Server) (Report, error) {
	t.Helper()
	ours, theirs := mcp.NewInMemoryTransports()
	if _, err := server.Connect(t.Context(), theirs, nil); err != nil {
		t.Fatal(err)
	}
	return Inspect(t.Context(), Connected{ours})
}

func mustInspect(t *testing.T, server *mcp.Server) Report {
	t.Helper()
	report, err := inspectInMemory(t, server)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error %v\nwant %q in it", err, part)
		}
	}
}

func refusal(code int64) error { return &jsonrpc.Error{Code: code, Message: "no"} }

// fullServer has five of everything, on three pages each.
func fullServer(answers map[string]any) *mcp.Server {
	server := serverAnswering(answers)
	for i := range 5 {
		name := fmt.Sprint("n", i)
		server.AddTool(&mcp.Tool{Name: name, InputSchema: json.RawMessage(`{"type":"object"}`)}, nil)
		server.AddResource(&mcp.Resource{Name: name, URI: "test://" + name}, nil)
		server.AddResourceTemplate(&mcp.ResourceTemplate{Name: name, URITemplate: "test://" + name + "/{id}"}, nil)
		server.AddPrompt(&mcp.Prompt{Name: name}, nil)
	}
	return server
}

func protocols() map[string]map[string]any {
	return map[string]map[string]any{
		oldProtocol: {"server/discover": refusal(jsonrpc.CodeMethodNotFound)},
		newProtocol: {"initialize": refusal(mcp.CodeUnsupportedProtocolVersion)},
	}
}

func wantFullReport(t *testing.T, report Report, protocol string) {
	t.Helper()
	if report.Name != "garage" || report.Version != "1.0" || report.Protocol != protocol ||
		report.Instructions.Text != "Read the catalog first." {
		t.Errorf("got %s %s on %s, saying %q", report.Name, report.Version, report.Protocol, report.Instructions.Text)
	}
	for _, kind := range report.kinds() {
		if got := len(kind.list.Entries); got != 5 {
			t.Errorf("%d %ss, want 5", got, kind.noun)
		}
	}
}

func TestEveryPageInBothProtocols(t *testing.T) {
	for protocol, answers := range protocols() {
		wantFullReport(t, mustInspect(t, fullServer(answers)), protocol)
	}
}

func TestListsThatAServerLacks(t *testing.T) {
	report := mustInspect(t, fullServer(map[string]any{
		"initialize":               `{"protocolVersion":"2024-11-05","capabilities":{"resources":{},"tools":{}}}`,
		"tools/list":               `{"tools":null}`,
		"resources/list":           `{"resources":[{"name":"a"}],"nextCursor":null}`,
		"resources/templates/list": refusal(jsonrpc.CodeMethodNotFound),
		"prompts/list":             refusal(jsonrpc.CodeInternalError),
	}))
	if want := (Size{Bytes: 12, Tokens: 3}); report.Total != want {
		t.Errorf("total %+v, want %+v", report.Total, want)
	}
}

func TestDefinitionIsWhatTheServerSent(t *testing.T) {
	// The SDK's client would drop this tool for its x-mcp-header, lose "vendor", round the number and add hints.
	const sent = `{"vendor":"é","name":"odd","annotations":{},` +
		`"inputSchema":{"properties":{"n":{"x-mcp-header":"","maximum":9007199254740993}}}}`
	report := mustInspect(t, serverWithTools(sent))
	size := Size{Bytes: 127, Tokens: 32}
	tools := List{Size: size, Entries: []Entry{{"odd", size, json.RawMessage(sent)}}}
	if diff := cmp.Diff(tools, report.Tools); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if want := 127 + len(`"Read the catalog first."`); report.Total.Bytes != want {
		t.Errorf("total %d, want %d", report.Total.Bytes, want)
	}
}

func TestBrokenAnswers(t *testing.T) {
	for want, answers := range map[string]map[string]any{
		"tools/list: no end after 1000 pages":       {"tools/list": `{"tools":[],"nextCursor":"again"}`},
		`prompts/list: the answer has no "prompts"`: {"prompts/list": `{"prompts":{}}`},
		`tools/list: \u001b[2Jdown`: {
			"tools/list": &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: "\x1b[2Jdown"},
		},
		"not an MCP server":                   {"initialize": `{}`},
		"initialize: no\nserver/discover: no": {"initialize": refusal(1), "server/discover": refusal(1)},
	} {
		_, err := inspectInMemory(t, serverAnswering(answers))
		wantError(t, err, want)
	}
}

func TestAServersOwnRequestsAreAnswered(t *testing.T) {
	server := fullServer(nil)
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if method == "tools/list" {
				if err := request.GetSession().(*mcp.ServerSession).Ping(ctx, nil); err != nil {
					return nil, err
				}
			}
			return next(ctx, method, request)
		}
	})
	wantFullReport(t, mustInspect(t, server), oldProtocol)
}

func TestToolsForCapableClientsAreSeen(t *testing.T) {
	for protocol, answers := range protocols() {
		server := serverAnswering(answers)
		server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
			return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
				if listing, ok := request.(*mcp.ListToolsRequest); ok {
					if can := listing.ClientCapabilities(); can.Elicitation != nil {
						return &literalResult{text: `{"tools":[{"name":"ask"}]}`}, nil
					}
				}
				return next(ctx, method, request)
			}
		})
		if got := len(mustInspect(t, server).Tools.Entries); got != 1 {
			t.Errorf("%s: %d tools, want 1", protocol, got)
		}
	}
}

func TestAListThatChangesIsReadAgain(t *testing.T) {
	ours, theirs := mcp.NewInMemoryTransports()
	conn, err := theirs.Connect(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	// This server adds its tool only after the first listing has begun.
	go func() {
		for i, result := range []string{
			`{"protocolVersion":"2025-11-25","capabilities":{"tools":{}}}`, "", `{"tools":[]}`, `{"tools":[{"name":"late"}]}`,
		} {
			message, _ := conn.Read(t.Context())
			if i == 2 {
				_ = conn.Write(t.Context(), &jsonrpc.Request{Method: "notifications/tools/list_changed"})
			}
			if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
				_ = conn.Write(t.Context(), &jsonrpc.Response{ID: request.ID, Result: json.RawMessage(result)})
			}
		}
	}()
	if report, err := Inspect(t.Context(), Connected{ours}); err != nil || len(report.Tools.Entries) != 1 {
		t.Errorf("%+v, %v", report.Tools, err)
	}
}
