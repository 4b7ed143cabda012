// Package toolkit does the work of FastMCP's decorators: it turns declarations into MCP tools, resources and prompts.
// It makes the schemas, checks the arguments and gives every reply one format, so a tool's own code does none of that.
package toolkit

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
)

// Spec declares a tool.
type Spec struct {
	// Name is the tool's id, and Title is what a host shows to people.
	Name, Title string
	// Description tells a model what the tool does, when to call it and what to use instead.
	// A later sentence that names another tool is left out where that tool is not offered.
	Description string
	Toolset     models.Toolset
	Effect      Effect

	// A first tool needs no Options.
	Options
}

// Options are the parts of a declaration that few tools need.
type Options struct {
	// Statuses are those of a success, if not just "ok".
	Statuses []Status
	// One of these is added to the description: on stdio, on HTTP, or on HTTP for a caller with an OAuth token.
	OnStdio, OnHTTP, WithToken string
	// OnlyOverHTTP is for a tool that makes sense only on a server with several users.
	OnlyOverHTTP bool
	// TakesPassword keeps the tool from a caller with a token, whose password must stay out of the chat.
	TakesPassword bool
	// SwitchesAccount says that later calls may be another account's. Such a tool names the account in its reply itself.
	SwitchesAccount bool
	// NeedsNoAccount says that the result is the same for every caller.
	NeedsNoAccount bool
	// Wrapper is a key under which all the arguments may also come, as in {"car": {...}}. The schema does not show it.
	Wrapper string
	// App is the URI of the MCP App that shows the result.
	App string
	// WithoutLogbook is the tool as it is offered where the logbook's toolset is off, if that differs.
	WithoutLogbook Form
}

// Form is another way to offer a tool. The tool's function stays the same.
type Form struct {
	in          reflect.Type
	description string
}

// ShortForm offers a tool with only the arguments of In. An empty description keeps the tool's own.
func ShortForm[In any](description string) Form {
	return Form{in: reflect.TypeFor[In](), description: description}
}

// Effect is the most that a tool does. Its annotations follow from it, and so does whether read-only mode offers it.
type Effect int

// The effects. Zero is none of them, so a declaration cannot leave its effect out.
const (
	Reads Effect = iota + 1
	// ChangesNoRecord changes something else than a record: it signs in, or writes a new file.
	ChangesNoRecord
	// AddsOnce adds nothing when the same call is repeated.
	AddsOnce
	Adds
	Changes
	Removes
	// DoesAnything is for a tool whose effect is known only when it is called.
	DoesAnything
)

// ChangesRecords is false for the tools that read-only mode offers.
func (e Effect) ChangesRecords() bool { return e != Reads && e != ChangesNoRecord }

func (e Effect) annotations(remote bool) *mcp.ToolAnnotations {
	return &mcp.ToolAnnotations{
		ReadOnlyHint:    e == Reads,
		DestructiveHint: new(e == Changes || e == Removes || e == DoesAnything),
		IdempotentHint:  e != Adds && e != DoesAnything,
		OpenWorldHint:   &remote,
	}
}

// Tool is a declaration with the function that carries it out.
type Tool struct {
	Spec
	// Check, if set, is asked about each unknown argument before the function runs, and can refuse the call.
	Check func(context.Context, models.Caller, Spec, Unknown) error

	in, out reflect.Type
	run     handler[json.RawMessage, Replier]
}

// NewTool joins a declaration to its function. In and Out give the input and the output schema.
func NewTool[In any, Out Replier](spec Spec, run func(context.Context, models.Caller, In) (Out, error)) Tool {
	asReplier := func(ctx context.Context, caller models.Caller, args In) (Replier, error) {
		return run(ctx, caller, args)
	}
	return Tool{Spec: spec, in: reflect.TypeFor[In](), out: reflect.TypeFor[Out](), run: decoding(asReplier)}
}

// handler is the function of a tool or a prompt.
type handler[In, Out any] = func(context.Context, models.Caller, In) (Out, error)

// decoding returns a function that takes its argument struct as JSON.
func decoding[In, Out any](run handler[In, Out]) handler[json.RawMessage, Out] {
	return func(ctx context.Context, caller models.Caller, encoded json.RawMessage) (result Out, err error) {
		var args In
		if err := json.Unmarshal(encoded, &args); err != nil {
			return result, fmt.Errorf("decoding checked arguments: %w", err)
		}
		return run(ctx, caller, args)
	}
}
