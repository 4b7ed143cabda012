package inspect

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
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

// checkRoot walks one input or output schema by its keywords, so that a field's name,
// a default or an example is never mistaken for a keyword.
func (r *reviewer) checkRoot(where string, root gjson.Result) {
	r.root = root
	if !hasType(root, "object") {
		r.add("root-not-object", where)
	}
	for _, keyword := range unions {
		if has(root, keyword) {
			r.add("root-union", where+"."+keyword)
		}
	}
	if !root.IsObject() {
		return
	}
	// Arguments need "properties" even where a nested object does not.
	if hasType(root, "object") && !root.Get("properties").IsObject() && (!r.inOutput || lacksProperties(root)) {
		r.add("no-properties", where)
	}
	r.checkKeywords(where, root, asValue)
	r.checkChildren(where, root, asValue)
}

func (r *reviewer) checkSchema(where string, schema gjson.Result, as role) {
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
	r.checkText(where, schema.Get("description").Str)
	r.checkKeywords(where, schema, as)
	r.checkChildren(where, schema, as)
}

func (r *reviewer) checkKeywords(where string, schema gjson.Result, as role) {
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
	if as != asCondition && hasType(schema, "object") {
		for _, name := range unknownRequired(schema) {
			r.addDetail("unknown-required", where+".required", name.Raw)
		}
	}
	value, referred := schema.Get("default"), lookUp(r.root, schema.Get("$ref").Str)
	if value.Exists() && (refuses(schema, value) || refuses(referred, value)) {
		r.addDetail("bad-default", where, value.Raw)
	}
}

func (r *reviewer) checkChildren(where string, schema gjson.Result, parent role) {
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
		at := where + "." + keyword
		switch {
		case named:
			for name, child := range members(value) {
				r.checkSchema(at+"."+name, child, as)
			}
		case value.IsArray():
			for i, child := range elements(value) {
				r.checkSchema(fmt.Sprintf("%s[%d]", at, i), child, as)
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

// described reports whether a field has a description: its own, a branch's, or that of the definition it refers to.
func (r *reviewer) described(schema gjson.Result, followed map[string]bool) bool {
	if hasText(schema, "description") {
		return true
	}
	isDescribed := func(branch gjson.Result) bool { return r.described(branch, followed) }
	for _, keyword := range unions {
		if slices.ContainsFunc(elements(schema.Get(keyword)), isDescribed) {
			return true
		}
	}
	ref := schema.Get("$ref").Str
	if ref == "" || followed[ref] {
		return false
	}
	followed[ref] = true
	return r.described(lookUp(r.root, ref), followed)
}

func hasType(schema gjson.Result, name string) bool {
	return slices.ContainsFunc(schema.Get("type").Array(), func(t gjson.Result) bool { return t.Str == name })
}

// lacksProperties reports whether an object says nothing of its contents. A map with typed values does say.
func lacksProperties(schema gjson.Result) bool {
	return hasType(schema, "object") && !schema.Get("properties").IsObject() &&
		!schema.Get("additionalProperties").IsObject() &&
		!has(schema, "patternProperties", "$ref") && !has(schema, unions...)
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

// dollarKeyword matches keywords such as $ref, which need the schema around them.
var dollarKeyword = regexp.MustCompile(`"\$\w+":`)

// refuses reports whether a value does not fit a schema. A schema that cannot be checked alone refuses nothing.
func refuses(schema, value gjson.Result) bool {
	var parsed jsonschema.Schema
	if dollarKeyword.MatchString(schema.Raw) || json.Unmarshal([]byte(schema.Raw), &parsed) != nil {
		return false
	}
	resolved, err := parsed.Resolve(nil)
	return err == nil && resolved.Validate(value.Value()) != nil
}
