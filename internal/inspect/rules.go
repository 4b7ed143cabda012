package inspect

import (
	_ "embed"
	"fmt"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"
)

// Limits of the strictest well-known host, Cursor.
const (
	maxTools      = 40
	maxNameLength = 60
)

// Finding is one thing that misleads a model or that some host refuses.
type Finding struct {
	// Rule is a stable name for the kind of finding.
	Rule    string `json:"rule"`
	Where   string `json:"where"`
	Problem string `json:"problem"`
	Fix     string `json:"fix"`
}

//go:embed rules.toml
var rulesFile []byte

// reviewer collects findings in the order of the server's lists.
type reviewer struct {
	rules    map[string]struct{ Problem, Fix string }
	findings []Finding
	// root is the schema under review, in which a $ref is looked up.
	root gjson.Result
}

func (r *reviewer) add(rule, where string, figures ...any) {
	text := r.rules[rule]
	r.findings = append(r.findings, Finding{rule, where, fmt.Sprintf(text.Problem, figures...), text.Fix})
}

func review(report Report) []Finding {
	r := &reviewer{findings: []Finding{}}
	_ = toml.Unmarshal(rulesFile, &r.rules) // embedded, and checked by the tests
	if count := len(report.Tools.Entries); count > maxTools {
		r.add("too-many-tools", "tools", count, maxTools)
	}
	for _, kind := range report.kinds() {
		seen := map[string]bool{}
		for i, entry := range kind.list.Entries {
			where, definition := kind.noun+" "+entry.label(i), gjson.ParseBytes(entry.Definition)
			r.checkLabels(where, definition)
			// Resources are identified by URI, so they may share a name.
			if seen[entry.Name] && entry.Name != "" && kind.capability != "resources" {
				r.add("duplicate-name", where)
			}
			seen[entry.Name] = true
			switch kind.list {
			case &report.Tools:
				r.tool(where, report.Name, definition)
			case &report.Prompts:
				r.promptArguments(where, definition)
			}
		}
	}
	return r.findings
}

func (r *reviewer) checkLabels(where string, entry gjson.Result) {
	if !hasText(entry, "name") {
		r.add("no-name", where)
	}
	if !hasText(entry, "title") && !hasText(entry, "annotations.title") {
		r.add("no-title", where)
	}
	if !hasText(entry, "description") {
		r.add("no-description", where)
	}
}

func (r *reviewer) tool(where, serverName string, tool gjson.Result) {
	if length := utf8.RuneCountInString(serverName + tool.Get("name").Str); length > maxNameLength {
		r.add("long-name", where, length, maxNameLength)
	}
	if !has(tool.Get("annotations"), "readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint") {
		r.add("no-annotations", where)
	}
	r.rootSchema(where+": inputSchema", tool.Get("inputSchema"), true)
	if !has(tool, "outputSchema") {
		r.add("no-output-schema", where)
		return
	}
	r.rootSchema(where+": outputSchema", tool.Get("outputSchema"), false)
}

func (r *reviewer) promptArguments(where string, prompt gjson.Result) {
	for _, argument := range elements(prompt.Get("arguments")) {
		if !hasText(argument, "description") {
			r.add("no-field-description", where+": arguments."+argument.Get("name").Str)
		}
	}
}
