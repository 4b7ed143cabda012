package resources

import (
	_ "embed"

	"qauto-mcp/internal/toolkit"
)

var _ = declare(handlers.readAPIRules, toolkit.ResourceSpec{
	URI:         "qauto://api/rules",
	Name:        "api_rules",
	Title:       "QAuto API rules",
	Description: "The REST API's routes, limits and exact error messages, for people who test it.",
	MIMEType:    "text/markdown",
})

//go:embed api_rules.md
var apiRules string

func (handlers) readAPIRules(string) (string, error) { return apiRules, nil }
