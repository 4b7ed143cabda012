// Package tools declares the MCP tools. Each is a declaration, an argument struct and a thin function,
// which calls one service and words the result.
package tools

import (
	"context"
	"slices"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qa"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/services/transfer"
	"qauto-mcp/internal/services/upkeep"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
)

// handlers gives the tools' functions their services.
type handlers struct {
	sessions *session.Manager
	catalog  *catalog.Catalog
	garage   *garage.Garage
	upkeep   *upkeep.Upkeep
	transfer *transfer.Transfer
	qa       *qa.QA
	// logbook and trips say that those toolsets are on.
	logbook, trips bool
}

// keepsLogbook is false also where the toolset is on, but the backend has no logbook.
func (h handlers) keepsLogbook() bool { return h.logbook && h.garage.HasLogbook() }

// declared has an entry for each call of declare. It is complete before main starts.
var declared []func(handlers) toolkit.Tool

// declare is this package's @mcp.tool. It returns a value only so that it can stand beside its function: var _ =
// declare(...).
func declare[In any, Out toolkit.Replier](
	run func(handlers, context.Context, models.Caller, In) (Out, error), spec toolkit.Spec,
) struct{} {
	declared = append(declared, func(h handlers) toolkit.Tool {
		return toolkit.NewTool(spec, func(ctx context.Context, caller models.Caller, args In) (Out, error) {
			reply, err := run(h, ctx, caller, args)
			return reply, wording.Error(err)
		})
	})
	return struct{}{}
}

// All returns every tool.
func All(
	toolsets []string, sessions *session.Manager, catalog *catalog.Catalog, garage *garage.Garage, upkeep *upkeep.Upkeep,
	transfer *transfer.Transfer, qa *qa.QA,
) []toolkit.Tool {
	isOn := func(toolset models.Toolset) bool { return slices.Contains(toolsets, string(toolset)) }
	h := handlers{sessions, catalog, garage, upkeep, transfer, qa, isOn(models.LogbookTools), isOn(models.TripTools)}
	tools := make([]toolkit.Tool, len(declared))
	for i, newTool := range declared {
		tools[i] = newTool(h)
		tools[i].Check = h.checkUnknown
	}
	return tools
}

// The statuses of a tool that adds a record only once.
const (
	statusAdded         toolkit.Status = "added"
	statusAlreadyExists toolkit.Status = "already_exists"
)
