package server

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestEncodeOnceWritesWhatTheSDKWould(t *testing.T) {
	result := &mcp.CallToolResult{
		Content:           []mcp.Content{&mcp.TextContent{Text: `{"status":"error"}`}},
		StructuredContent: map[string]string{"status": "error"}, IsError: true,
	}
	handler := encodeOnce(func(context.Context, string, mcp.Request) (mcp.Result, error) { return result, nil })
	plain, err := handler(t.Context(), "tools/call", &mcp.CallToolRequest{Params: &mcp.CallToolParamsRaw{}})
	if _, hasMethod := plain.(json.Marshaler); err != nil || hasMethod {
		t.Fatalf("got %T, %v", plain, err)
	}
	got, _ := json.Marshal(plain)
	want, err := json.Marshal(result)
	if err != nil || string(got) != string(want) {
		t.Errorf("got %s, want %s, %v", got, want, err)
	}
}
