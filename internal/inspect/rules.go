package inspect

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// Limits of the strictest well-known host, Cursor.
const (
	maxTools      = 40
	maxNameLength = 60
)

// reviewer collects findings in the order of the server's lists.
type reviewer struct {
	findings []Finding
	names    offeredNames
	// root is the schema under review, in which a $ref is looked up.
	root     gjson.Result
	inOutput bool
}

func (r *reviewer) add(rule, where string, figures ...any) { r.addDetail(rule, where, "", figures...) }

func (r *reviewer) addDetail(name, where, detail string, figures ...any) {
	rule := rules[ruleIndex(name)]
	if r.inOutput && !rule.AlsoInOutput {
		rule.Severity = Hint
	}
	r.findings = append(r.findings, Finding{
		Rule: name, Severity: rule.Severity, Where: where, Detail: detail,
		Problem: fmt.Sprintf(rule.Problem, figures...), Fix: rule.Fix,
	})
}

func review(report Report) []Finding {
	r := &reviewer{findings: []Finding{}, names: namesOf(report)}
	r.checkText("instructions", report.Instructions.Text)
	if !slices.ContainsFunc(report.kinds(), func(k kind) bool { return len(k.list.Entries) > 0 }) {
		r.add("nothing-offered", "server")
	}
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
				r.checkTool(where, report.Name, definition)
			case &report.Prompts:
				r.checkPromptArguments(where, definition)
			}
		}
	}
	r.checkAlike(report.Tools.Entries)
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
	description := entry.Get("description").Str
	r.checkText(where, description)
	if repeatsName(description, entry.Get("name").Str) {
		r.addDetail("repeats-name", where, quote(description))
	}
}

func (r *reviewer) checkTool(where, serverName string, tool gjson.Result) {
	if length := utf8.RuneCountInString(serverName + tool.Get("name").Str); length > maxNameLength {
		r.add("long-name", where, length, maxNameLength)
	}
	if !has(tool.Get("annotations"), "readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint") {
		r.add("no-annotations", where)
	}
	r.checkHints(where, tool)
	r.checkRoot(where+": inputSchema", tool.Get("inputSchema"))
	if !has(tool, "outputSchema") {
		r.add("no-output-schema", where)
		return
	}
	r.inOutput = true
	r.checkRoot(where+": outputSchema", tool.Get("outputSchema"))
	r.inOutput = false
}

func (r *reviewer) checkPromptArguments(where string, prompt gjson.Result) {
	for _, argument := range elements(prompt.Get("arguments")) {
		at := where + ": arguments." + argument.Get("name").Str
		if !hasText(argument, "description") {
			r.add("no-field-description", at)
		}
		r.checkText(at, argument.Get("description").Str)
	}
}
