// Package toolkit turns declarations into MCP tools, resources and prompts.
// It derives the schemas, mends the arguments, and gives every reply one format, so that a tool's own code does none of that.
package toolkit

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
)

// Toolset is a group of tools that can be switched off together.
type Toolset string

// The toolsets of MCP_TOOLSETS.
const (
	Account Toolset = "account"
	Cars    Toolset = "cars"
	Fuel    Toolset = "fuel"
	Files   Toolset = "files"
	QA      Toolset = "qa"
)

// Effect is the most that a tool does. The annotations and read-only mode follow from it.
type Effect int

// The effects. There is no zero value, so a declaration cannot leave it out.
const (
	Reads Effect = iota + 1
	// SignsIn starts or ends a session, and changes no record.
	SignsIn
	// Exports may write a new file, and no record.
	Exports
	Adds
	Changes
	Removes
)

// Spec declares a tool.
type Spec struct {
	Name, Title string
	// Description says what the tool does, when to call it and what to use instead.
	// A sentence that names another tool is dropped where that tool is not offered.
	Description string
	// OnStdio and OnHTTP are added to the description on that transport.
	OnStdio, OnHTTP string
	Toolset         Toolset
	Effect          Effect
	// Cumulative says that a repeat with the same arguments can change more.
	Cumulative bool
	// SwitchesAccount says that later calls may be another account's. Such a tool names the account in its reply itself.
	SwitchesAccount bool
	// NeedsNoAccount says that the result is the same for every caller.
	NeedsNoAccount bool
	// Statuses are those of a success, if not just "ok".
	Statuses []Status
	// Wrapper is a key, not advertised, under which all the arguments may come nested.
	Wrapper string
	// App is the URI of the MCP App that shows the result.
	App string
}

// Tool is a declaration with the function that carries it out.
type Tool struct {
	Spec
	in, out reflect.Type
	run     func(context.Context, models.Caller, json.RawMessage) (result, error)
}

// NewTool joins a declaration to its function. In and Out give the two schemas; see schemaOf for their tags.
func NewTool[In any, Out result](spec Spec, run func(context.Context, models.Caller, In) (Out, error)) Tool {
	if spec.Effect == 0 {
		panic(fmt.Sprintf("the tool %s declares no effect", spec.Name))
	}
	return Tool{
		Spec: spec, in: reflect.TypeFor[In](), out: reflect.TypeFor[Out](),
		run: func(ctx context.Context, caller models.Caller, mended json.RawMessage) (result, error) {
			var arguments In
			if err := json.Unmarshal(mended, &arguments); err != nil {
				return nil, fmt.Errorf("decoding mended arguments: %w", err)
			}
			return run(ctx, caller, arguments)
		},
	}
}

func (s Spec) changesRecords() bool { return s.Effect >= Adds }

func (s Spec) annotations(remote bool) *mcp.ToolAnnotations {
	return &mcp.ToolAnnotations{
		ReadOnlyHint:    s.Effect == Reads,
		DestructiveHint: new(s.Effect >= Changes),
		IdempotentHint:  !s.Cumulative,
		OpenWorldHint:   &remote,
	}
}
