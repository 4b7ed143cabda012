// Package models has what the tools take and return. A struct is to Go what a Pydantic model is to Python:
// a field starts with a capital letter, its jsonschema tag describes it, and without omitempty it is required.
package models

import "github.com/google/jsonschema-go/jsonschema"

// Schema describes a struct as the SDK would, with two changes that make more hosts accept it.
func Schema[T any]() *jsonschema.Schema {
	schema, err := jsonschema.For[T](nil)
	if err != nil {
		panic(err) // a mistake in the struct, which shows at the first start
	}
	if schema.Properties == nil { // some hosts need the key even where there are no fields
		schema.Properties = map[string]*jsonschema.Schema{}
	}
	for _, field := range schema.Properties {
		if len(field.Types) == 2 { // a slice or a pointer gives ["null", type], which some hosts refuse
			field.Type, field.Types = field.Types[1], nil
		}
	}
	return schema
}
