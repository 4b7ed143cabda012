package inspect

import (
	"fmt"
	"slices"
	"strings"
)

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

// schemaReviewer walks one input or output schema by its keywords, so that a field's name,
// a default or an example is never mistaken for a keyword.
type schemaReviewer struct {
	*reviewer
	root node
}

func (r *reviewer) rootSchema(where string, root node, isInput bool) {
	if !hasType(root, "object") {
		r.add("root-not-object", where, `The schema does not say "type": "object", so many clients refuse the whole list.`,
			`Make it an object, with its fields under "properties".`)
	}
	for _, keyword := range unions() {
		if root.has(keyword) {
			r.add("root-union", where+"."+keyword, "anyOf, oneOf or allOf at the root makes Claude Code refuse every prompt.",
				"Use a plain object; state the rule in the description and check it in the handler.")
		}
	}
	if !root.isObject() {
		return
	}
	// Arguments need "properties" even where a nested object does not.
	if hasType(root, "object") && !root.get("properties").isObject() && (isInput || lacksProperties(root)) {
		r.noProperties(where)
	}
	s := schemaReviewer{r, root}
	s.keywords(where, root, asValue)
	s.children(where, root, asValue)
}

func (s schemaReviewer) schema(where string, schema node, as role) {
	declares := as == asField || as == asValue
	switch {
	case declares && schema.isBool():
		s.add("boolean-schema", where, "The schema is true or false, which makes Claude Code hide all the server's tools.",
			"Give it a concrete type.")
		return
	case as == asField && !schema.has("type", "$ref", "enum", "const", "anyOf", "oneOf", "allOf"):
		s.add("no-type", where, "The field has no type, so the model has to guess one.", "Give it a concrete type.")
	case as != asCondition && lacksProperties(schema):
		s.noProperties(where)
	}
	if as == asField && !s.described(schema, map[string]bool{}) {
		s.undescribedField(where)
	}
	s.keywords(where, schema, as)
	s.children(where, schema, as)
}

func (r *reviewer) noProperties(where string) {
	r.add("no-properties", where, `An object without "properties" is refused by OpenAI's API and by Codex.`,
		`List its fields, or write "properties": {}.`)
}

func (s schemaReviewer) keywords(where string, schema node, as role) {
	if schema.has("$ref") {
		s.add("ref", where, "Some hosts do not resolve $ref, and the object then arrives as a string (Claude Code, Codex).",
			"Write the schema in place (FastMCP: flat parameters with Field(...) instead of a nested model).")
	}
	if schema.get("type").isArray() {
		s.add("type-array", where, "A list of types makes Gemini refuse the whole request.",
			`Give one type; leave an optional field out of "required" instead of allowing null.`)
	}
	if schema.has("exclusiveMinimum", "exclusiveMaximum") {
		s.add("exclusive-bound", where, "Copilot Studio refuses exclusiveMinimum and exclusiveMaximum.",
			"Use minimum and maximum, and refuse the bound itself in the handler (Pydantic: ge= and le=).")
	}
	if as != asCondition && hasType(schema, "array") && !schema.has("items") {
		s.add("no-items", where, `VS Code refuses an array without "items".`, `Add "items" with the type of an element.`)
	}
}

func (s schemaReviewer) children(where string, schema node, parent role) {
	for keyword, value := range schema.members() {
		as, named, ok := childrenOf(keyword)
		if !ok {
			continue
		}
		if keyword == "items" && value.isBool() && schema.has("prefixItems") {
			as = asExtra
		}
		// Branches beside "properties" or "items" only add rules about what those declare.
		if parent == asCondition || slices.Contains(unions(), keyword) && schema.has("properties", "items") {
			as = asCondition
		}
		at := where + "." + keyword
		switch {
		case named:
			for name, child := range value.members() {
				s.schema(at+"."+name, child, as)
			}
		case value.isArray():
			for i, child := range value.elements() {
				s.schema(fmt.Sprintf("%s[%d]", at, i), child, as)
			}
		default:
			s.schema(at, value, as)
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
func (s schemaReviewer) described(schema node, followed map[string]bool) bool {
	if schema.hasText("description") {
		return true
	}
	for _, keyword := range unions() {
		if slices.ContainsFunc(schema.get(keyword).elements(), func(branch node) bool { return s.described(branch, followed) }) {
			return true
		}
	}
	pointer, local := strings.CutPrefix(schema.get("$ref").text(), "#/")
	if !local || followed[pointer] {
		return false
	}
	followed[pointer] = true
	target := s.root
	for name := range strings.SplitSeq(pointer, "/") {
		target = target.get(strings.NewReplacer("~1", "/", "~0", "~").Replace(name))
	}
	return s.described(target, followed)
}

func hasType(schema node, name string) bool {
	types := schema.get("type")
	return types.text() == name || slices.ContainsFunc(types.elements(), func(t node) bool { return t.text() == name })
}

// lacksProperties reports whether an object says nothing of its contents. A map with typed values does say.
func lacksProperties(schema node) bool {
	return hasType(schema, "object") && !schema.get("properties").isObject() &&
		!schema.get("additionalProperties").isObject() && !schema.has("patternProperties", "$ref") && !schema.has(unions()...)
}
