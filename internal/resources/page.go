package resources

import (
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/page"
	"qauto-mcp/internal/toolkit"
)

var _ = declareApp(page.App, toolkit.ResourceSpec{
	URI:         models.PageApp,
	Name:        "fuel_report_charts",
	Title:       "The garage's page",
	Description: "The page on which a host shows the overview and the reports. It holds no data of its own.",
	MIMEType:    "text/html;profile=mcp-app", // this marks an MCP App
	Meta:        map[string]any{"ui": map[string]bool{"prefersBorder": true}},
})
