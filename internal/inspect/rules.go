package inspect

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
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

// role is what a schema stands for, which decides the rules that apply to it.
type role int

const (
	// asField is a member of "properties".
	asField role = iota
	// asValue is the items of an array, a branch of a union, or a definition.
	asValue
	// asExtra is the schema of keys or items that are not listed, where true and false are the usual way to write it.
	asExtra
	// asCondition only narrows what is declared elsewhere, as under "if" and "not".
	asCondition
)

func unions() []string { return []string{"anyOf", "oneOf", "allOf"} }

// rootSchema walks one input or output schema by its keywords, so that a field's name,
// a default or an example is never mistaken for a keyword.
func (r *reviewer) rootSchema(where string, root gjson.Result, isInput bool) {
	if !hasType(root, "object") {
		r.add("root-not-object", where)
	}
	for _, keyword := range unions() {
		if has(root, keyword) {
			r.add("root-union", where+"."+keyword)
		}
	}
	if !root.IsObject() {
		return
	}
	// Arguments need "properties" even where a nested object does not.
	if hasType(root, "object") && !root.Get("properties").IsObject() && (isInput || lacksProperties(root)) {
		r.add("no-properties", where)
	}
	r.root = root
	r.keywords(where, root, asValue)
	r.children(where, root, asValue)
}

func (r *reviewer) schema(where string, schema gjson.Result, as role) {
	declares := as == asField || as == asValue
	switch {
	case declares && schema.IsBool():
		r.add("boolean-schema", where)
		return
	case as == asField && !has(schema, "type", "$ref", "enum", "const", "anyOf", "oneOf", "allOf"):
		r.add("no-type", where)
	case as != asCondition && lacksProperties(schema):
		r.add("no-properties", where)
	}
	if as == asField && !r.described(schema, map[string]bool{}) {
		r.add("no-field-description", where)
	}
	r.keywords(where, schema, as)
	r.children(where, schema, as)
}

func (r *reviewer) keywords(where string, schema gjson.Result, as role) {
	if has(schema, "$ref") {
		r.add("ref", where)
	}
	if schema.Get("type").IsArray() {
		r.add("type-array", where)
	}
	if has(schema, "exclusiveMinimum", "exclusiveMaximum") {
		r.add("exclusive-bound", where)
	}
	if as != asCondition && hasType(schema, "array") && !has(schema, "items") {
		r.add("no-items", where)
	}
}

func (r *reviewer) children(where string, schema gjson.Result, parent role) {
	for keyword, value := range members(schema) {
		as, named, ok := childrenOf(keyword)
		if !ok {
			continue
		}
		if keyword == "items" && value.IsBool() && has(schema, "prefixItems") {
			as = asExtra
		}
		// Branches beside "properties" or "items" only add rules about what those declare.
		if parent == asCondition || slices.Contains(unions(), keyword) && has(schema, "properties", "items") {
			as = asCondition
		}
		at := where + "." + keyword
		switch {
		case named:
			for name, child := range members(value) {
				r.schema(at+"."+name, child, as)
			}
		case value.IsArray():
			for i, child := range elements(value) {
				r.schema(fmt.Sprintf("%s[%d]", at, i), child, as)
			}
		default:
			r.schema(at, value, as)
		}
	}
}

// childrenOf says whether a keyword holds schemas, in which role, and whether it holds them by name.
func childrenOf(keyword string) (as role, named, ok bool) {
	switch keyword {
	case "properties":
		return asField, true, true
	case "$defs", "definitions":
		return asValue, true, true
	case "items", "prefixItems", "anyOf", "oneOf", "allOf":
		return asValue, false, true
	case "patternProperties":
		return asExtra, true, true
	case "additionalProperties", "unevaluatedProperties", "additionalItems", "unevaluatedItems":
		return asExtra, false, true
	case "dependentSchemas", "dependencies":
		return asCondition, true, true
	case "if", "then", "else", "not", "contains", "propertyNames":
		return asCondition, false, true
	}
	return 0, false, false
}

// described reports whether a field has a description: its own, a branch's, or that of the definition it refers to.
func (r *reviewer) described(schema gjson.Result, followed map[string]bool) bool {
	if hasText(schema, "description") {
		return true
	}
	for _, keyword := range unions() {
		if slices.ContainsFunc(elements(schema.Get(keyword)), func(branch gjson.Result) bool { return r.described(branch, followed) }) {
			return true
		}
	}
	pointer, local := strings.CutPrefix(schema.Get("$ref").Str, "#/")
	if !local || followed[pointer] {
		return false
	}
	followed[pointer] = true
	target, unescape := r.root, strings.NewReplacer("~1", "/", "~0", "~")
	for name := range strings.SplitSeq(pointer, "/") {
		target = target.Get(gjson.Escape(unescape.Replace(name)))
	}
	return r.described(target, followed)
}

func hasType(schema gjson.Result, name string) bool {
	return slices.ContainsFunc(schema.Get("type").Array(), func(t gjson.Result) bool { return t.Str == name })
}

// lacksProperties reports whether an object says nothing of its contents. A map with typed values does say.
func lacksProperties(schema gjson.Result) bool {
	return hasType(schema, "object") && !schema.Get("properties").IsObject() &&
		!schema.Get("additionalProperties").IsObject() && !has(schema, "patternProperties", "$ref") && !has(schema, unions()...)
}
