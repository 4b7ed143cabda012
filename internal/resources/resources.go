// Package resources declares the MCP resources. None holds anything of one user.
package resources

import (
	_ "embed"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/page"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/toolkit"
)

// appMIMEType marks a resource as an MCP App.
const appMIMEType = "text/html;profile=mcp-app"

//go:embed api_rules.md
var apiRules string

// All returns every resource.
func All(catalog *catalog.Catalog) []toolkit.Resource {
	return append(cars{catalog}.resources(),
		toolkit.Resource{
			URI:         "qauto://api/rules",
			Name:        "api_rules",
			Title:       "QAuto API rules",
			Description: "The REST API's routes, limits and exact error messages, for people who test it.",
			MIMEType:    "text/markdown",
			Read:        func(string) (string, error) { return apiRules, nil },
		},
		toolkit.Resource{
			URI:         models.FuelReportApp,
			Name:        "fuel_report_charts",
			Title:       "Report charts",
			Description: "The page on which a host draws a fuel report or a cost report. It holds no data of its own.",
			MIMEType:    appMIMEType,
			Meta:        map[string]any{"ui": map[string]bool{"prefersBorder": true}},
			Read:        func(string) (string, error) { return page.App(), nil },
		},
	)
}
