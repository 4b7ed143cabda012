package inspect

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// callOverHTTP calls a tool of a server that also has "echo", which returns its arguments.
func callOverHTTP(t *testing.T, answers map[string]any, tool string, arguments map[string]string) (string, error) {
	t.Helper()
	const schema = `{"type":"object","$defs":{"Car":{"type":"object"}},"properties":{
"text":{"type":"string"},"count":{"type":"integer"},
		"flag":{"type":"boolean"},"list":{"type":"array"},"car":{"$ref":"#/$defs/Car"},"model":{"enum":["911"]},
		"price":{"anyOf":[{"type":"number"},{"type":"null"}]}}}`
	server := serverAnswering(answers)
	echo := func(_ context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		text := "got " + string(call.Params.Arguments)
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil
	}
	server.AddTool(&mcp.Tool{Name: "echo", InputSchema: json.RawMessage(schema)}, echo)
	serverFor := func(*http.Request) *mcp.Server { return server }
	site := httptest.NewServer(mcp.NewStreamableHTTPHandler(serverFor, &mcp.StreamableHTTPOptions{Stateless: true}))
	defer site.Close()
	var out strings.Builder
	endpoint := &Endpoint{URL: &url.URL{Scheme: "http", Host: site.Listener.Addr().String()}}
	err := Call(t.Context(), endpoint, tool, arguments, &out)
	return out.String(), err
}

func TestArgumentsAreTypedByTheSchema(t *testing.T) {
	arguments := map[string]string{
		"text": "12", "count": "9007199254740993", "flag": "true", "list": `["a"]`, "car": `{"id":1}`,
		"model": "911", "price": "2", "other": "x",
	}
	const want = `got {"car":{"id":1},"count":9007199254740993,"flag":true,"list":["a"],` +
		`"model":"911","other":"x","price":2,"text":"12"}` + "\n"
	for protocol, answers := range protocols() {
		if got, err := callOverHTTP(t, answers, "echo", arguments); got != want || err != nil {
			t.Errorf("%s: %s, %v", protocol, got, err)
		}
	}
}

func TestACallThatDoesNotFitIsNotSent(t *testing.T) {
	for tool, want := range map[string]string{"echo": "count must be of type integer", "fly": "has these: echo"} {
		out, err := callOverHTTP(t, nil, tool, map[string]string{"count": "1.5"})
		wantError(t, err, want)
		if out != "" || !errors.As(err, new(UsageError)) || strings.Contains(err.Error(), "1.5") {
			t.Errorf("%s: %q, %v", tool, out, err)
		}
	}
}

func TestResults(t *testing.T) {
	for result, want := range map[string]string{
		`{"content":[{"type":"text","text":"\u001b[2Jno"}],"isError":true}`: `\u001b[2Jno` + "\n",
		`{"content":[{"type":"text","text":"{\"a\":1}"},{"type":"image"}]}`: "{\n  \"a\": 1\n}\n" +
			"{\n  \"type\": \"image\"\n}\n",
		`{"content":[],"structuredContent":{"a":1}}`: "{\n  \"a\": 1\n}\n",
	} {
		got, err := callOverHTTP(t, map[string]any{"tools/call": result}, "echo", nil)
		if got != want || (err != nil) != strings.Contains(result, "isError") {
			t.Errorf("%s: %q, %v", result, got, err)
		}
	}
}

func TestACallClaimsCapabilitiesOnlyForAToolThatNeedsThem(t *testing.T) {
	server := serverAnswering(nil)
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if !strings.HasPrefix(method, "tools/") {
				return next(ctx, method, request)
			}
			host, tools := "plain", `{"name":"echo"}`
			if request.GetSession().(*mcp.ServerSession).InitializeParams().Capabilities.Elicitation != nil {
				host, tools = "capable", tools+`,{"name":"ask"}`
			}
			return &literalResult{text: `{"tools":[` + tools + `],"content":[{"type":"text","text":"` + host + `"}]}`}, nil
		}
	})
	site := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	defer site.Close()
	for tool, want := range map[string]string{"echo": "plain\n", "ask": "capable\n"} {
		var out strings.Builder
		endpoint := &Endpoint{URL: &url.URL{Scheme: "http", Host: site.Listener.Addr().String()}}
		if err := Call(t.Context(), endpoint, tool, nil, &out); err != nil || out.String() != want {
			t.Errorf("%s: %q, %v", tool, out.String(), err)
		}
	}
}
