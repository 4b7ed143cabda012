package toolkit

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
)

// Status is the outcome of a call.
type Status string

// Every tool can fail, and most have one way to succeed.
const (
	statusOK    Status = "ok"
	statusError Status = "error"
)

// Reply is what every tool answers, failing or not. A result struct embeds it.
type Reply struct {
	Status     Status      `json:"status" jsonschema:"The outcome."`
	Message    string      `json:"message" jsonschema:"What happened, or what to change. Warnings too."`
	Account    string      `json:"account,omitempty" jsonschema:"Email in use, or local."`
	ChangeID   string      `json:"changeId,omitempty" jsonschema:"Id of what the call wrote, if anything."`
	Code       models.Code `json:"code,omitempty" jsonschema:"With error: its kind."`
	StatusCode int         `json:"status_code,omitempty" jsonschema:"With error: QAuto's HTTP status."`

	advice []models.Advice
	facts  []models.Fact
}

// Replier is a pointer to Reply, or to a struct that embeds it.
type Replier interface{ reply() *Reply }

func (r *Reply) reply() *Reply { return r }

// Result is the usual result struct: a Reply with data.
type Result[T any] struct {
	Reply
	Data T `json:"data" jsonschema:"The result; absent on error."`
}

// Done is a success without data.
func Done(format string, args ...any) *Reply {
	return &Reply{Status: statusOK, Message: fmt.Sprintf(format, args...)}
}

// OK is a success with data.
func OK[T any](data T, format string, args ...any) *Result[T] {
	return &Result[T]{Reply: *Done(format, args...), Data: data}
}

// As gives a result one of the statuses that its tool declares.
func (r *Result[T]) As(status Status) *Result[T] {
	r.Status = status
	return r
}

// Advise adds a sentence that names a tool. It joins the message only where that tool is offered.
func (r *Result[T]) Advise(tool, sentence string) *Result[T] {
	r.advice = append(r.advice, models.Advice{Tool: tool, Text: sentence})
	return r
}

// Tell adds what the message says as data, for the page.
func (r *Result[T]) Tell(facts ...models.Fact) *Result[T] {
	r.facts = append(r.facts, facts...)
	return r
}

// factsMeta is empty if a fact cannot be encoded. The reply must still arrive, and its message says the same.
func (r *Reply) factsMeta() mcp.Meta {
	encoded, err := json.Marshal(r.facts)
	if err != nil || len(r.facts) == 0 {
		return nil
	}
	return mcp.Meta{models.FactsKey: json.RawMessage(encoded)}
}

func failure(err error) *Reply {
	known := models.AsError(err)
	return &Reply{
		Status: statusError, Message: known.Message, Code: known.Code, StatusCode: known.StatusCode,
		advice: known.Advice, facts: known.Facts,
	}
}

// Failure is the result of a call that fails outside its tool.
func Failure(err error) (*mcp.CallToolResult, error) { return toMCP(failure(err)) }

// toMCP gives the same JSON as structure and as text, since some hosts show a model only one of them.
func toMCP(res Replier) (*mcp.CallToolResult, error) {
	text, err := JSON(res)
	if err != nil {
		return nil, err
	}
	return &mcp.CallToolResult{
		Content:           []mcp.Content{&mcp.TextContent{Text: text}},
		StructuredContent: res, // the SDK encodes a struct faster than it checks JSON that is ready
		IsError:           res.reply().Status == statusError,
	}, nil
}

// JSON writes a value compactly for a model to read, with < > and & as they are.
func JSON(value any) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return strings.TrimSuffix(text.String(), "\n"), err
}
