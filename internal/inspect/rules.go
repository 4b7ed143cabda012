package inspect

import (
	"fmt"
	"unicode/utf8"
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

func (f Finding) String() string { return fmt.Sprintf("%s: %s %s", f.Where, f.Problem, f.Fix) }

// reviewer collects findings in the order of the server's lists.
type reviewer struct{ findings []Finding }

func (r *reviewer) add(rule, where, problem, fix string) {
	r.findings = append(r.findings, Finding{rule, where, problem, fix})
}

func review(report Report) []Finding {
	r := &reviewer{findings: []Finding{}}
	if count := len(report.Tools.Entries); count > maxTools {
		r.add("too-many-tools", "tools",
			fmt.Sprintf("There are %d tools. Cursor takes %d from all servers together, and VS Code 128.", count, maxTools),
			"Merge related tools, or let the user switch on a subset.")
	}
	for _, kind := range report.kinds() {
		seen := map[string]bool{}
		for i, entry := range kind.list.Entries {
			where, definition := kind.noun+" "+entry.label(i), parse(entry.Definition)
			r.checkLabels(where, definition)
			// Resources are identified by URI, so they may share a name.
			if seen[entry.Name] && entry.Name != "" && kind.capability != "resources" {
				r.add("duplicate-name", where, "The name is used twice, so only one of the two can be called.", "Rename one.")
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

func (r *reviewer) checkLabels(where string, entry node) {
	if !entry.hasText("name") {
		r.add("no-name", where, "No name, so a host refuses the list.", "Give it a name.")
	}
	if !entry.hasText("title") && !entry.get("annotations").hasText("title") {
		r.add("no-title", where, "No title, so a host shows people the bare name.",
			"Add a short title (FastMCP: title= in the decorator).")
	}
	if !entry.hasText("description") {
		r.add("no-description", where, "No description, so only the name says what it is for.",
			"Say what it does and when to use it (FastMCP: a docstring, or description= in the decorator).")
	}
}

func (r *reviewer) tool(where, serverName string, tool node) {
	if length := utf8.RuneCountInString(serverName + tool.get("name").text()); length > maxNameLength {
		r.add("long-name", where,
			fmt.Sprintf("With the server's name it has %d characters, and Cursor takes %d.", length, maxNameLength),
			"Shorten the name of the tool or of the server.")
	}
	if !tool.get("annotations").has("readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint") {
		r.add("no-annotations", where, "No hints in annotations, so a host must assume that the tool destroys data.",
			"Set readOnlyHint, or destructiveHint and idempotentHint (FastMCP: annotations=ToolAnnotations(...)).")
	}
	r.rootSchema(where+": inputSchema", tool.get("inputSchema"), true)
	if !tool.has("outputSchema") {
		r.add("no-output-schema", where, "No outputSchema, so the model cannot plan on the result before the call.",
			"Declare the result's fields (FastMCP: a Pydantic model as the return type).")
		return
	}
	r.rootSchema(where+": outputSchema", tool.get("outputSchema"), false)
}

func (r *reviewer) promptArguments(where string, prompt node) {
	for _, argument := range prompt.get("arguments").elements() {
		if !argument.hasText("description") {
			r.undescribedField(where + ": arguments." + argument.get("name").text())
		}
	}
}

func (r *reviewer) undescribedField(where string) {
	r.add("no-field-description", where, "The field has no description, so only its name and type say what it means.",
		"Describe it, with its unit and range (Pydantic: Field(description=...)).")
}
