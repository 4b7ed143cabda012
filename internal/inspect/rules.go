package inspect

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"qauto-mcp/internal/words"
)

const (
	// maxTools is the limit of the strictest well-known host, Cursor.
	maxTools = 40
	// Claude Code cuts a text at maxKeptText characters, and Azure OpenAI refuses a tool's over maxToolText.
	maxKeptText = 2048
	maxToolText = 1024
)

// reviewer collects the findings of one entry, or of the server as a whole.
type reviewer struct {
	findings *[]Finding
	offered  *offeredNames
	// noun and name say which entry it is, as in "tool" and "add_car".
	noun, name string
	// atMost, if set, is the worst severity that a finding gets, unless its rule has AlsoInOutput.
	atMost Severity
}

func (r reviewer) about(noun, name string) reviewer {
	r.noun, r.name = noun, name
	return r
}

// softened is for a place where the same fault does less harm.
func (r reviewer) softened(atMost Severity) reviewer {
	if r.atMost == "" || r.atMost.AtLeast(atMost) {
		r.atMost = atMost
	}
	return r
}

func (r reviewer) add(rule string, at place) { r.addDetail(rule, at, "") }

func (r reviewer) addDetail(name string, at place, detail string) {
	rule := rules[ruleIndex(name)]
	if r.atMost != "" && !rule.AlsoInOutput && rule.Severity.AtLeast(r.atMost) {
		rule.Severity = r.atMost
	}
	*r.findings = append(*r.findings, Finding{
		Rule: name, Severity: rule.Severity, Detail: detail, Problem: rule.Problem, Fix: rule.Fix,
		Where: words.Join(": ", words.Join(" ", r.noun, r.name), at.path),
		noun:  r.noun, name: r.name, path: at.path,
	})
}

// review returns the findings in the order of the server's lists.
func review(report Report) []Finding {
	findings := []Finding{}
	r := reviewer{findings: &findings, offered: namesOf(report)}
	r.checkServer(report)
	for _, kind := range report.kinds() {
		seen := map[string]bool{}
		for i, entry := range kind.list.Entries {
			r, definition := r.about(kind.noun, entry.label(i)), gjson.ParseBytes(entry.Definition)
			r.checkAddress(kind, definition, seen)
			r.checkShape(kind, definition, report.Protocol != "")
			r.checkLabels(definition)
			eachText(place{}, definition, r.checkHidden)
			switch kind.list {
			case &report.Tools:
				r.checkTool(report.Name, definition)
			case &report.Templates:
				r.checkTemplate(definition)
			case &report.Prompts:
				r.checkPrompt(definition)
			}
		}
	}
	r.checkAlike(report.Tools.Entries)
	return findings
}

func (r reviewer) checkServer(report Report) {
	instructions := r.about("instructions", "")
	instructions.checkText(place{}, report.Instructions.Text)
	instructions.checkHidden(place{}, report.Instructions.Text)
	r.about("server", "").checkHidden(place{}, report.title())
	if !slices.ContainsFunc(report.kinds(), func(k kind) bool { return len(k.list.Entries) > 0 }) {
		r.about("server", "").add("nothing-offered", place{})
	}
	if count := len(report.Tools.Entries); count > maxTools {
		r.about("tools", "").addDetail("too-many-tools", place{}, words.Count(count, "tool"))
	}
}

func (r reviewer) checkLabels(entry gjson.Result) {
	if !hasText(entry, "title") && !hasText(entry, "annotations.title") {
		r.add("no-title", place{})
	}
	if !hasText(entry, "description") {
		r.add("no-description", place{})
	}
	description := entry.Get("description").Str
	r.checkText(place{}, description)
	if repeatsName(description, entry.Get("name").Str) {
		r.addDetail("repeats-name", place{}, quote(description))
	}
}

// checkText applies the rules for any description that a model reads.
func (r reviewer) checkText(at place, text string) {
	if isPlaceholder(text) {
		r.addDetail("placeholder", at, quote(text))
	}
	r.checkMentions(at, text)
	r.checkMentionedURIs(at, text)

	length := utf8.RuneCountInString(text)
	detail := fmt.Sprint(length, " characters")
	isOfTool := r.noun == "tool" && at.path == ""
	switch {
	case length > maxKeptText && (isOfTool || r.noun == "instructions"):
		r.addDetail("long-description", at, detail)
	case length > maxKeptText || length > maxToolText && isOfTool:
		r.softened(Hint).addDetail("long-description", at, detail)
	}
}

func (r reviewer) checkTool(serverName string, tool gjson.Result) {
	r.checkToolName(serverName, tool.Get("name").Str)
	if !has(tool.Get("annotations"), "readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint") {
		r.add("no-annotations", place{})
	}
	r.checkHints(tool)

	input, docs := tool.Get("inputSchema"), readDocstring(tool.Get("description").Str)
	r.checkInput(input, docs)
	// The text may list what goes into an object whose keys are free.
	if !takesAnyKeys(input) {
		r.checkListedArguments(docs, fieldsOf(input))
	}
	if has(tool, "outputSchema") {
		r.checkOutput(tool.Get("outputSchema"))
	} else {
		r.add("no-output-schema", place{})
	}
}

func (r reviewer) checkPrompt(prompt gjson.Result) {
	docs, seen := readDocstring(prompt.Get("description").Str), map[string]bool{}
	for i, argument := range elements(prompt.Get("arguments")) {
		name := argument.Get("name").Str
		at := place{}.member("arguments").member(name)
		switch {
		case name == "":
			at = place{}.member("arguments").element(i)
			r.add("no-name", at)
		case seen[name]:
			r.add("duplicate-name", at)
		}
		seen[name] = true
		if !hasText(argument, "description") {
			r.addUndescribed(at, name, docs)
		}
		r.checkText(at, argument.Get("description").Str)
	}
	r.checkListedArguments(docs, argumentsOf(prompt))
}
