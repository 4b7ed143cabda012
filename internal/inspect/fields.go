package inspect

import (
	"slices"

	"github.com/tidwall/gjson"
)

// field is what a schema says of one value, gathered from its branches and from what it refers to.
type field struct {
	// types and values (as JSON) are empty if any is allowed.
	types, values []string
	required      bool
	// limits holds keywords such as "minimum".
	limits map[string]gjson.Result
	// defaultValue and description refuse no value, but change what a call means.
	defaultValue, description gjson.Result
	// children holds an object's fields by name, and an array's items under "[]".
	children map[string]*field
}

var (
	lowerLimits = []string{"minimum", "exclusiveMinimum", "minLength", "minItems"}
	upperLimits = []string{"maximum", "exclusiveMaximum", "maxLength", "maxItems"}
	allLimits   = slices.Concat(lowerLimits, upperLimits, []string{"pattern", "multipleOf", "format"})
)

// maxFields ends the reading of a schema whose definitions refer to each other many times over.
const maxFields = 100_000

func newField() *field {
	return &field{limits: map[string]gjson.Result{}, children: map[string]*field{}}
}

func (f *field) child(name string) *field {
	if f.children[name] == nil {
		f.children[name] = newField()
	}
	return f.children[name]
}

func (f *field) allows(jsonType string) bool {
	return len(f.types) == 0 || slices.Contains(f.types, jsonType) || jsonType == "integer" && slices.Contains(f.types, "number")
}

// fieldsOf reads a tool's input or output schema.
func fieldsOf(root gjson.Result) *field {
	top := newField()
	(&fieldReader{root: root}).read(top, root, nil)
	return top
}

// argumentsOf reads a prompt's arguments as the fields of one object.
func argumentsOf(prompt gjson.Result) *field {
	top := newField()
	for _, argument := range elements(prompt.Get("arguments")) {
		top.child(argument.Get("name").Str).required = argument.Get("required").Bool()
	}
	return top
}

type fieldReader struct {
	root  gjson.Result
	count int
}

// read adds what schema says to f. followed holds each $ref on the way here, because a definition may contain itself.
func (r *fieldReader) read(f *field, schema gjson.Result, followed []string) {
	if r.count++; r.count > maxFields {
		return
	}
	for _, name := range schema.Get("type").Array() {
		f.types = append(f.types, name.Str)
	}
	for _, value := range append(elements(schema.Get("enum")), schema.Get("const").Array()...) {
		f.values = append(f.values, canonical(value))
	}
	for _, keyword := range allLimits {
		if has(schema, keyword) {
			f.limits[keyword] = schema.Get(keyword)
		}
	}
	if value := schema.Get("default"); !f.defaultValue.Exists() {
		f.defaultValue = value
	}
	if text := schema.Get("description"); !f.description.Exists() {
		f.description = text
	}
	for name, property := range members(schema.Get("properties")) {
		r.read(f.child(name), property, followed)
	}
	for _, name := range elements(schema.Get("required")) {
		f.child(name.Str).required = true
	}
	if items := schema.Get("items"); items.IsObject() {
		r.read(f.child("[]"), items, followed)
	}
	for _, keyword := range unions {
		for _, branch := range elements(schema.Get(keyword)) {
			r.read(f, branch, followed)
		}
	}
	if ref := schema.Get("$ref").Str; ref != "" && !slices.Contains(followed, ref) {
		r.read(f, lookUp(r.root, ref), append(followed, ref))
	}
}
