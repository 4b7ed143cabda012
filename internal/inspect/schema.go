package inspect

import (
	"slices"

	"github.com/tidwall/gjson"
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

var unions = []string{"anyOf", "oneOf", "allOf"}

// schemaReviewer walks one input or output schema by its keywords, so that a field's name,
// a default or an example is never mistaken for a keyword.
type schemaReviewer struct {
	reviewer
	root      gjson.Result
	validator *validator
	// docs is what the tool's description says of the fields.
	docs     docstring
	isOutput bool
}

func (r reviewer) checkInput(root gjson.Result, docs docstring) {
	schemaReviewer{reviewer: r, root: root, docs: docs}.checkRoot(place{path: "inputSchema"})
}

// checkOutput is mild: a host checks an output schema, but does not pass it to the model's API.
func (r reviewer) checkOutput(root gjson.Result) {
	schemaReviewer{reviewer: r.softened(Hint), root: root, isOutput: true}.checkRoot(place{path: "outputSchema"})
}

func (r schemaReviewer) checkRoot(at place) {
	if !hasType(r.root, "object") {
		r.add("root-not-object", at)
	}
	for _, keyword := range unions {
		if has(r.root, keyword) {
			r.add("root-union", at.member(keyword))
		}
	}
	if !r.root.IsObject() {
		return
	}
	r.validator = newValidator(r.root)
	r.checkValidity(at)
	// Arguments need "properties" even where a nested object does not.
	if hasType(r.root, "object") && !r.root.Get("properties").IsObject() && (!r.isOutput || lacksProperties(r.root)) {
		r.add("no-properties", at)
	}
	r.checkText(at, r.root.Get("description").Str)
	r.checkKeywords(at, r.root, asValue)
	r.checkChildren(at, r.root, asValue)
}

func (r schemaReviewer) checkSchema(at place, schema gjson.Result, as role) {
	switch {
	case schema.IsBool() && (as == asField || as == asValue):
		r.add("boolean-schema", at)
	case as != asCondition && lacksProperties(schema):
		r.softened(Warning).add("no-properties", at)
	case as != asCondition && !r.isOutput && isOpenObject(schema):
		r.softened(Hint).add("no-properties", at)
	}
	r.checkText(at, schema.Get("description").Str)
	r.checkKeywords(at, schema, as)
	r.checkChildren(at, schema, as)
}

// checkField applies the rules that need a field's name.
func (r schemaReviewer) checkField(at place, name string, schema gjson.Result, isTopLevel bool) {
	r.checkFieldName(at, name, isTopLevel)
	// FastMCP wraps a plain return value in an object with this one field.
	isWrapper := r.isOutput && isTopLevel && name == "result" && len(r.root.Get("properties").Map()) == 1
	if !schema.IsObject() || isWrapper {
		return
	}
	if !has(schema, "type", "$ref", "enum", "const", "anyOf", "oneOf", "allOf") {
		r.add("no-type", at)
	}
	if !r.described(schema, map[string]bool{}) {
		r.addUndescribed(at, name, r.docs)
	}
	r.checkChoices(at, name, schema)
}

func (r schemaReviewer) checkKeywords(at place, schema gjson.Result, as role) {
	r.checkRef(at, schema.Get("$ref"))
	if schema.Get("type").IsArray() {
		r.add("type-array", at)
	}
	if has(schema, "exclusiveMinimum", "exclusiveMaximum") {
		r.add("exclusive-bound", at)
	}
	if as == asCondition {
		return
	}
	if hasType(schema, "array") && !has(schema, "items") {
		r.add("no-items", at)
	}
	if hasType(schema, "object") {
		for _, name := range unknownRequired(schema) {
			r.addDetail("unknown-required", at.member("required"), name.Raw)
		}
	}
	r.checkValues(at, schema, as)
}

func (r schemaReviewer) checkRef(at place, ref gjson.Result) {
	target := lookUp(r.root, ref.Str)
	switch {
	case ref.Type != gjson.String:
	case !target.Exists() && !hasNamedParts(r.root):
		r.addDetail("dangling-ref", at, quote(ref.Str))
	case hasType(target, "string"):
		// It does no harm if a string arrives as a string.
		r.softened(Hint).add("ref", at)
	default:
		r.add("ref", at)
	}
}

func (r schemaReviewer) checkChildren(at place, schema gjson.Result, parent role) {
	isRoot := at.pointer == ""
	for keyword, value := range members(schema) {
		as, named, ok := childrenOf(keyword)
		if !ok {
			continue
		}
		if keyword == "items" && value.IsBool() && has(schema, "prefixItems") {
			as = asExtra
		}
		// Branches beside "properties" or "items" only add rules about what those declare.
		if parent == asCondition || slices.Contains(unions, keyword) && has(schema, "properties", "items") {
			as = asCondition
		}
		at := at.member(keyword)
		switch {
		case named:
			for name, child := range members(value) {
				if as == asField {
					r.checkField(at.member(name), name, child, isRoot)
				}
				r.checkSchema(at.member(name), child, as)
			}
		case value.IsArray():
			for i, child := range elements(value) {
				r.checkSchema(at.element(i), child, as)
			}
		default:
			r.checkSchema(at, value, as)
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

// described reports whether a field needs no more words. It has a description, or only one value; or that holds for
// a branch, its items, the definition it refers to, or all of its own fields.
func (r schemaReviewer) described(schema gjson.Result, refs map[string]bool) bool {
	if hasText(schema, "description") || has(schema, "const") || len(elements(schema.Get("enum"))) == 1 {
		return true
	}
	if ref := schema.Get("$ref").Str; ref != "" {
		// Each definition is read once, because it may contain itself.
		if _, isRead := refs[ref]; !isRead {
			refs[ref] = false
			refs[ref] = r.described(lookUp(r.root, ref), refs)
		}
		return refs[ref]
	}
	parts := append(branchesOf(schema), schema.Get("items"))
	if slices.ContainsFunc(parts, func(part gjson.Result) bool { return part.IsObject() && r.described(part, refs) }) {
		return true
	}
	hasFields := false
	for _, field := range members(schema.Get("properties")) {
		if !r.described(field, refs) {
			return false
		}
		hasFields = true
	}
	return hasFields
}

func branchesOf(schema gjson.Result) []gjson.Result {
	var branches []gjson.Result
	for _, keyword := range unions {
		branches = append(branches, elements(schema.Get(keyword))...)
	}
	return branches
}

func hasType(schema gjson.Result, name string) bool {
	return slices.ContainsFunc(schema.Get("type").Array(), func(t gjson.Result) bool { return t.Str == name })
}

// lacksProperties reports whether an object says nothing of its contents. A map does say.
func lacksProperties(schema gjson.Result) bool {
	values := schema.Get("additionalProperties")
	return hasType(schema, "object") && !schema.Get("properties").IsObject() &&
		!values.IsObject() && values.Type != gjson.True &&
		!has(schema, "patternProperties", "$ref") && !has(schema, unions...)
}

// isOpenObject reports whether an object takes anything on purpose, as Python's dict[str, Any] does.
func isOpenObject(schema gjson.Result) bool {
	return schema.Get("additionalProperties").Type == gjson.True && !has(schema, "properties")
}

// takesAnyKeys reports whether a tool, or one of its arguments, is an object whose keys are not listed.
func takesAnyKeys(input gjson.Result) bool {
	for _, argument := range fieldsOf(input).children {
		if slices.Contains(argument.types, "object") && (len(argument.children) == 0 || argument.children[mapValues] != nil) {
			return true
		}
	}
	return isOpenObject(input)
}

// unknownRequired returns the required names that an object does not declare, unless it may declare them elsewhere.
func unknownRequired(schema gjson.Result) []gjson.Result {
	if has(schema, "patternProperties", "$ref") || has(schema, unions...) ||
		schema.Get("additionalProperties").IsObject() {
		return nil
	}
	declared := schema.Get("properties").Map()
	isDeclared := func(name gjson.Result) bool { return declared[name.Str].Exists() }
	return slices.DeleteFunc(elements(schema.Get("required")), isDeclared)
}
