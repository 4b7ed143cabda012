// Package tools declares the MCP tools. Each is a declaration, an argument struct and a thin function,
// which calls one service and words the result.
package tools

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qa"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/services/transfer"
	"qauto-mcp/internal/services/upkeep"
	"qauto-mcp/internal/toolkit"
)

// handlers gives the tools' functions their services.
type handlers struct {
	sessions *session.Manager
	catalog  *catalog.Catalog
	garage   *garage.Garage
	upkeep   *upkeep.Upkeep
	transfer *transfer.Transfer
	qa       *qa.QA
	// logbook says that the logbook's toolset is on.
	logbook bool
}

// declared has an entry for each call of declare. It is complete before main starts.
var declared []func(handlers) toolkit.Tool

// declare is this package's @mcp.tool. It returns a value only so that it can stand beside its function: var _ = declare(...).
func declare[In any, Out toolkit.Replier](run func(handlers, context.Context, models.Caller, In) (Out, error), spec toolkit.Spec) struct{} {
	declared = append(declared, func(h handlers) toolkit.Tool { return bind(h, run, spec) })
	return struct{}{}
}

// widened has an entry for each call of widen.
var widened = map[string]func(handlers, toolkit.Spec) toolkit.Tool{}

// widen gives a declared tool another function, with more arguments, where the logbook is on. An empty description keeps the declared one.
func widen[In any, Out toolkit.Replier](run func(handlers, context.Context, models.Caller, In) (Out, error), name, description string) struct{} {
	widened[name] = func(h handlers, spec toolkit.Spec) toolkit.Tool {
		spec.Description = cmp.Or(description, spec.Description)
		return bind(h, run, spec)
	}
	return struct{}{}
}

func bind[In any, Out toolkit.Replier](h handlers, run func(handlers, context.Context, models.Caller, In) (Out, error), spec toolkit.Spec) toolkit.Tool {
	return toolkit.NewTool(spec, func(ctx context.Context, caller models.Caller, args In) (Out, error) {
		return run(h, ctx, caller, args)
	})
}

// All returns every tool, in the form that it has with these toolsets.
func All(toolsets []string, sessions *session.Manager, catalog *catalog.Catalog, garage *garage.Garage, upkeep *upkeep.Upkeep, transfer *transfer.Transfer, qa *qa.QA) []toolkit.Tool {
	h := handlers{sessions, catalog, garage, upkeep, transfer, qa, slices.Contains(toolsets, string(models.LogbookTools))}
	tools := make([]toolkit.Tool, len(declared))
	for i, newTool := range declared {
		tools[i] = newTool(h)
		if wider, found := widened[tools[i].Name]; found && h.logbook {
			tools[i] = wider(h, tools[i].Spec)
		}
		tools[i].Check = h.checkUnknown
	}
	return tools
}

type noArgs struct{}

// The statuses of a tool that adds a record only once.
const (
	statusAdded         toolkit.Status = "added"
	statusAlreadyExists toolkit.Status = "already_exists"
)

// sentences joins those that are not empty.
func sentences(first string, more ...string) string {
	return strings.Join(append([]string{first}, lists.Filter(more, func(sentence string) bool { return sentence != "" })...), " ")
}
