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
	// keywords holds all else, such as "minimum" and "description", with a value for each branch that has one.
	keywords map[string][]gjson.Result
	// children holds an object's fields by name, and the two children below.
	children map[string]*field
}

// These name the children that have no name in the schema.
const (
	arrayItems = "[]"
	mapValues  = "*"
)

// maxFields ends the reading of a schema whose definitions refer to each other many times over.
const maxFields = 100_000

func newField() *field {
	return &field{keywords: map[string][]gjson.Result{}, children: map[string]*field{}}
}

func (f *field) child(name string) *field {
	if f.children[name] == nil {
		f.children[name] = newField()
	}
	return f.children[name]
}

func (f *field) allows(jsonType string) bool {
	return len(f.types) == 0 || slices.Contains(f.types, jsonType) ||
		jsonType == "integer" && slices.Contains(f.types, "number")
}

// fieldsOf reads a tool's input or output schema.
func fieldsOf(root gjson.Result) *field {
	top := newField()
	(&fieldReader{root: root}).read(top, root, nil)
	return top
}

// isTooTangled reports whether a part of root expands to more than maxFields, if each $ref is followed.
func isTooTangled(root, schema gjson.Result) bool {
	reader := &fieldReader{root: root}
	reader.read(newField(), schema, nil)
	return reader.count > maxFields
}

// argumentsOf reads a prompt's arguments as the fields of one object.
func argumentsOf(prompt gjson.Result) *field {
	top := newField()
	for _, argument := range elements(prompt.Get("arguments")) {
		f := top.child(argument.Get("name").Str)
		f.required = argument.Get("required").Bool()
		for key, value := range members(argument) {
			if key != "name" && key != "required" {
				f.keywords[key] = []gjson.Result{value}
			}
		}
	}
	return top
}

type fieldReader struct {
	root  gjson.Result
	count int
}

// read adds what schema says to f. followed holds each $ref on the way here, because a definition may contain itself.
func (r *fieldReader) read(f *field, schema gjson.Result, followed []string) {
	r.count++
	if r.count > maxFields {
		return
	}
	for keyword, value := range members(schema) {
		switch {
		case keyword == "type":
			for _, name := range value.Array() {
				f.types = append(f.types, name.Str)
			}
		case keyword == "enum":
			for _, choice := range elements(value) {
				f.values = append(f.values, canonical(choice))
			}
		case keyword == "const":
			f.values = append(f.values, canonical(value))
		case keyword == "required":
			for _, name := range elements(value) {
				f.child(name.Str).required = true
			}
		case keyword == "properties":
			for name, property := range members(value) {
				r.read(f.child(name), property, followed)
			}
		case keyword == "items" && value.IsObject():
			r.read(f.child(arrayItems), value, followed)
		case keyword == "additionalProperties" && value.IsObject():
			r.read(f.child(mapValues), value, followed)
		case slices.Contains(unions, keyword), keyword == "$ref", keyword == "$defs", keyword == "definitions":
			// Branches and definitions are read last, so that the order of the keywords makes no difference.
		default:
			f.keywords[keyword] = append(f.keywords[keyword], value)
		}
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
