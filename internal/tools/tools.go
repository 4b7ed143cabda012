// Package tools declares the MCP tools. Each is a declaration, an argument struct and a thin function:
// it calls one service and words the result.
package tools

import (
	"slices"
	"strings"

	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/toolkit"
)

// All returns every tool.
func All(garage *garage.Garage, catalog *catalog.Catalog, sessions *session.Manager) []toolkit.Tool {
	h := handlers{garage: garage, catalog: catalog, sessions: sessions}
	return slices.Concat(h.authTools(), h.userTools(), h.catalogTools(), h.carTools(), h.expenseTools(), h.reportTools(), h.fileTools(), h.qaTools())
}

// handlers gives the tools' functions their services.
type handlers struct {
	garage   *garage.Garage
	catalog  *catalog.Catalog
	sessions *session.Manager
}

type noArgs struct{}

// The statuses of a tool that adds a record only once.
const (
	statusAdded         toolkit.Status = "added"
	statusAlreadyExists toolkit.Status = "already_exists"
)

func sentences(first string, more ...string) string {
	return strings.Join(append([]string{first}, more...), " ")
}
