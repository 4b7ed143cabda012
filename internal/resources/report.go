package resources

import (
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/page"
	"qauto-mcp/internal/toolkit"
)

var _ = declare(handlers.readCharts, toolkit.ResourceSpec{
	URI:         models.FuelReportApp,
	Name:        "fuel_report_charts",
	Title:       "Report charts",
	Description: "The page on which a host draws a fuel report or a cost report. It holds no data of its own.",
	MIMEType:    "text/html;profile=mcp-app", // this marks an MCP App
	Meta:        map[string]any{"ui": map[string]bool{"prefersBorder": true}},
})

func (handlers) readCharts(string) (string, error) { return page.App(), nil }
