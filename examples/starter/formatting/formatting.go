// Package formatting gives every tool the same form of reply.
package formatting

import (
	"encoding/json"
	"fmt"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-starter/models"
)

// Result is a tool's reply.
type Result[T any] struct {
	Status  string `json:"status" jsonschema:"The outcome."`
	Message string `json:"message" jsonschema:"What happened, or what to change."`
	Data    T      `json:"data,omitzero" jsonschema:"The result. An error has none."`
}

// Schema is the output schema of a tool whose data is a T.
func Schema[T any]() *jsonschema.Schema {
	schema := models.Schema[Result[T]]()
	schema.Properties["status"].Enum = []any{"ok", "error"}
	return schema
}

// OK is what a tool returns for a success. The SDK sends the Result both as structured content and as text.
func OK[T any](data T, format string, args ...any) (*mcp.CallToolResult, Result[T], error) {
	return nil, Result[T]{Status: "ok", Message: fmt.Sprintf(format, args...), Data: data}, nil
}

// Error is what a tool returns for a failure. The model reads the message, and can try again.
func Error[T any](cause error) (*mcp.CallToolResult, Result[T], error) {
	result := Result[T]{Status: "error", Message: cause.Error()}
	text, err := json.Marshal(result)
	return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: string(text)}}}, result, err
}
