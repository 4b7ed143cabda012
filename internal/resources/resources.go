// Package resources declares the MCP resources. Only an attached file belongs to one user.
package resources

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/transfer"
	"qauto-mcp/internal/toolkit"
)

// handlers gives the resources' functions their services.
type handlers struct {
	catalog  *catalog.Catalog
	transfer *transfer.Transfer
}

// declared has an entry for each call of declare. It is complete before main starts.
var declared []func(handlers) toolkit.Resource

// declare is this package's @mcp.resource. The function gets the value of the URI's variable, if there is one.
//
//nolint:unparam // it returns a value only so that it can stand beside its function
func declare(
	read func(handlers, string) (string, error), spec toolkit.ResourceSpec, suggestions ...toolkit.Suggestion[handlers],
) struct{} {
	declared = append(declared, func(h handlers) toolkit.Resource {
		return toolkit.Resource{
			ResourceSpec: spec,
			Read:         func(variable string) (string, error) { return read(h, variable) },
			Complete:     toolkit.CompletersOf(h, suggestions),
		}
	})
	return struct{}{}
}

// declareOwn is declare for bytes that belong to the caller.
//
//nolint:unparam // as for declare
func declareOwn(
	read func(handlers, context.Context, models.Caller, string) (toolkit.Blob, error), spec toolkit.ResourceSpec,
) struct{} {
	declared = append(declared, func(h handlers) toolkit.Resource {
		readOwn := func(ctx context.Context, caller models.Caller, variable string) (toolkit.Blob, error) {
			return read(h, ctx, caller, variable)
		}
		return toolkit.Resource{ResourceSpec: spec, ReadOwn: readOwn}
	})
	return struct{}{}
}

// declareApp is declare for an MCP App, whose page depends on the tools that are offered.
//
//nolint:unparam // as for declare
func declareApp(read func(toolkit.Offered) string, spec toolkit.ResourceSpec) struct{} {
	app := toolkit.Resource{ResourceSpec: spec, ReadApp: read}
	declared = append(declared, func(handlers) toolkit.Resource { return app })
	return struct{}{}
}

// All returns every resource.
func All(catalog *catalog.Catalog, transfer *transfer.Transfer) (resources []toolkit.Resource) {
	for _, newResource := range declared {
		resources = append(resources, newResource(handlers{catalog, transfer}))
	}
	return resources
}
