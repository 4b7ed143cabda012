package toolkit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"qauto-mcp/internal/models"
)

// inputSchema describes an argument struct. A field is required unless its json tag has omitempty. Its other tags are:
//
//	jsonschema:"..."  the description
//	default:"20"      the default, as JSON
//	mistaken:"a,b"    names that models use for it by mistake; they are refused with a hint
//
// A range, a length or an enum comes from the field's type. Kit.Check refuses any other tag.
func inputSchema(args reflect.Type, mode Mode) *jsonschema.Schema {
	typeSchemas := map[reflect.Type]*jsonschema.Schema{}
	for _, field := range jsonFields(args) {
		typeSchemas[valueType(field.Type)] = valueSchema(valueType(field.Type))
	}
	schema := schemaFor(args, typeSchemas, mode)
	for name, field := range jsonFields(args) {
		property := schema.Properties[name]
		if value, ok := field.Tag.Lookup("default"); ok && property != nil {
			property.Default = json.RawMessage(value)
		}
	}
	return schema
}

// valueSchema adds the limits that a named type states about itself.
func valueSchema(t reflect.Type) *jsonschema.Schema {
	schema := infer(t, nil)
	switch zero := reflect.Zero(t).Interface().(type) {
	case models.Date:
		schema.Format = "date"
	case models.Enumerated:
		schema.Enum = enum(zero.Choices())
	case models.Ranged:
		schema.Minimum = new(zero.Range().Min)
		if !math.IsInf(zero.Range().Max, 1) {
			schema.Maximum = new(zero.Range().Max)
		}
	default:
		if length := lengthOf(zero); schema.Type == "string" && !math.IsInf(length.Max, 1) {
			schema.MaxLength = new(int(length.Max))
			if length.Min > 0 {
				schema.MinLength = new(int(length.Min))
			}
		}
	}
	return schema
}

// lengthOf returns how many characters a text of this type may have.
func lengthOf(zero any) models.Range {
	switch zero := zero.(type) {
	case models.Document, models.JSONText:
		return models.AtLeast(0)
	case models.Sized:
		return zero.Length()
	}
	return models.Range{Max: models.MaxTextLength}
}

// outputSchema describes a result struct. It states no ranges, because a reply must fit whatever QAuto has stored.
func (t Tool) outputSchema(mode Mode) *jsonschema.Schema {
	statuses := t.Statuses
	if statuses == nil {
		statuses = []Status{statusOK}
	}
	schema := schemaFor(t.out, map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[Status]():      {Type: "string", Enum: append(enum(statuses), string(statusError))},
		reflect.TypeFor[models.Flag](): {Type: "boolean"},
		reflect.TypeFor[models.Jobs](): {Type: "array", Items: &jsonschema.Schema{Type: "string"}},
		reflect.TypeFor[models.Code](): {Type: "string", Enum: enum(models.Code("").Choices())},
	}, mode)
	if !t.Effect.ChangesRecords() {
		delete(schema.Properties, "changeId")
		schema.PropertyOrder = slices.DeleteFunc(schema.PropertyOrder, func(name string) bool { return name == "changeId" })
	}
	schema.Required = []string{"status", "message"} // a failure has no data
	return schema
}

// absentMark marks the schema of a field that this mode does not have.
const absentMark = "not offered"

func schemaFor(t reflect.Type, typeSchemas map[reflect.Type]*jsonschema.Schema, mode Mode) *jsonschema.Schema {
	for absent := range mode.lacks() {
		typeSchemas[absent] = &jsonschema.Schema{Comment: absentMark}
	}
	schema := infer(t, typeSchemas)
	simplify(schema)
	return schema
}

func infer(t reflect.Type, typeSchemas map[reflect.Type]*jsonschema.Schema) *jsonschema.Schema {
	schema, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: typeSchemas})
	if err != nil {
		panic(fmt.Sprintf("a tool's struct has no schema: %v", err))
	}
	return schema
}

// simplify leaves the part of JSON Schema that every host accepts.
func simplify(schema *jsonschema.Schema) {
	if len(schema.Types) == 2 { // ["null", "array"] makes some hosts refuse the whole list of tools
		schema.Type, schema.Types = schema.Types[1], nil
	}
	if schema.Items != nil {
		simplify(schema.Items)
	}
	if schema.Type != "object" {
		return
	}
	if values := schema.AdditionalProperties; values != nil && (values.Type != "" || values.Types != nil) {
		simplify(values) // the type of a map's values
	} else {
		schema.AdditionalProperties = nil // hosts add keys of their own
	}
	if schema.Properties == nil {
		schema.Properties = map[string]*jsonschema.Schema{} // some hosts need it even when it is empty
	}
	for name, property := range schema.Properties {
		simplify(property)
		if property.Comment == absentMark {
			delete(schema.Properties, name)
			schema.PropertyOrder = slices.DeleteFunc(schema.PropertyOrder, func(other string) bool { return other == name })
		}
	}
}

func enum[T ~string](choices []T) []any {
	values := make([]any, len(choices))
	for i, choice := range choices {
		values[i] = string(choice)
	}
	return values
}

// valueType looks through pointers and slices.
func valueType(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	return t
}

// jsonFields yields the fields of a struct by their names in JSON, with those of embedded structs.
func jsonFields(t reflect.Type) iter.Seq2[string, reflect.StructField] {
	return func(yield func(string, reflect.StructField) bool) {
		for _, field := range reflect.VisibleFields(t) {
			if name, isSent := jsonName(field); isSent && !yield(name, field) {
				return
			}
		}
	}
}

// jsonName also reports whether the field is in the JSON at all.
func jsonName(field reflect.StructField) (name string, isSent bool) {
	name, _, _ = strings.Cut(field.Tag.Get("json"), ",")
	return cmp.Or(name, field.Name), field.IsExported() && !field.Anonymous && name != "-"
}

// encoded writes a schema once. The SDK would do that slow work again for each list of tools.
func encoded(schema *jsonschema.Schema) json.RawMessage {
	text, _ := json.Marshal(schema) // an inferred schema always encodes
	return text
}
