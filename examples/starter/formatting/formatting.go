// Package formatting gives the tools one form of reply.
package formatting

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Result is a tool's reply.
type Result[T any] struct {
	Status  string `json:"status" jsonschema:"The outcome."`
	Message string `json:"message" jsonschema:"What happened."`
	Data    T      `json:"data" jsonschema:"The result."`
}

// OK is what a tool returns for a success. The SDK sends the Result both as structured content and as text.
func OK[T any](data T, format string, args ...any) (*mcp.CallToolResult, Result[T], error) {
	if list := reflect.ValueOf(&data).Elem(); list.Kind() == reflect.Slice && list.IsNil() {
		list.Set(reflect.MakeSlice(list.Type(), 0, 0)) // or JSON would have null for []
	}
	return nil, Result[T]{Status: "ok", Message: fmt.Sprintf(format, args...), Data: data}, nil
}

// Error is what a tool returns for a failure. The model reads the message, and can try again.
func Error[Reply any](cause error) (*mcp.CallToolResult, Reply, error) {
	var none Reply
	text, err := json.Marshal(map[string]string{"status": "error", "message": cause.Error()})
	return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: string(text)}}}, none, err
}
