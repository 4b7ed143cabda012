package toolkit

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
)

// schema is the part of JSON Schema that every host accepts: one type each, all inline, no combinators.
type schema struct {
	Type        string          `json:"type"`
	Description string          `json:"description,omitempty"`
	Format      string          `json:"format,omitempty"`
	Enum        []string        `json:"enum,omitempty"`
	Minimum     *float64        `json:"minimum,omitempty"`
	Maximum     *float64        `json:"maximum,omitempty"`
	MinLength   float64         `json:"minLength,omitempty"`
	MaxLength   float64         `json:"maxLength,omitempty"`
	Default     json.RawMessage `json:"default,omitempty"`
	Items       *schema         `json:"items,omitempty"`
	Properties  properties      `json:"properties,omitzero"`
	Required    []string        `json:"required,omitempty"`

	// The rest directs the mending of an argument, and is not published.
	name       string
	tag        reflect.StructTag
	limits     *models.Range
	synonyms   map[string]string
	notOffered []string
}

// properties keep the order of the struct's fields, which is the order in which to read them.
type properties []*schema

func (p properties) MarshalJSON() ([]byte, error) {
	members := make([]string, len(p))
	for i, property := range p {
		value, err := JSON(property)
		if err != nil {
			return nil, err
		}
		members[i] = fmt.Sprintf("%q:%s", property.name, value)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

func (s *schema) property(name string) *schema {
	if i := slices.IndexFunc(s.Properties, func(property *schema) bool { return property.name == name }); i >= 0 {
		return s.Properties[i]
	}
	return nil
}

// deriver makes schemas for one transport.
type deriver struct {
	transport string
	// input schemas state limits. Output schemas do not, since a reply must fit whatever QAuto has stored.
	input bool
}

// schemaOf describes a Go type. A struct field is required unless its json tag has omitempty, and may have these tags:
//
//	jsonschema:"..."  its description
//	default:"20"      its default, as JSON
//	only:"stdio"      the one transport that offers it (or "http")
//	filler:"0"        a value that means "not given", besides null and ""
//	mistaken:"a,b"    names that models use for it by mistake; they are refused, not dropped
//	mend:"verbatim"   its spaces are kept ("json": also, an object is taken as its JSON text)
func (d deriver) schemaOf(t reflect.Type) *schema {
	var s schema
	switch t.Kind() {
	case reflect.Pointer:
		return d.schemaOf(t.Elem())
	case reflect.Struct:
		return d.objectOf(t)
	case reflect.Slice:
		s.Type, s.Items = "array", d.schemaOf(t.Elem())
	case reflect.String:
		s.Type = "string"
	case reflect.Bool:
		s.Type = "boolean"
	case reflect.Int, reflect.Int64:
		s.Type = "integer"
	case reflect.Float64:
		s.Type = "number"
	default:
		panic(fmt.Sprintf("%s has no schema that every host accepts", t))
	}
	if d.input {
		s.limitAs(reflect.Zero(t).Interface())
	}
	return &s
}

func (d deriver) objectOf(t reflect.Type) *schema {
	object := &schema{Type: "object", Properties: properties{}}
	for _, field := range reflect.VisibleFields(t) {
		if field.Anonymous || !field.IsExported() {
			continue
		}
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if only := field.Tag.Get("only"); only != "" && only != d.transport {
			object.notOffered = append(object.notOffered, name)
			continue
		}
		property := d.schemaOf(field.Type)
		property.name, property.tag, property.Description = name, field.Tag, field.Tag.Get("jsonschema")
		if value, ok := field.Tag.Lookup("default"); ok {
			property.Default = json.RawMessage(value)
		}
		object.Properties = append(object.Properties, property)
		if options == "" {
			object.Required = append(object.Required, name)
		}
	}
	return object
}

// limitAs copies the limits that a named type states about itself.
func (s *schema) limitAs(value any) {
	switch value := value.(type) {
	case bool:
		s.Default = json.RawMessage("false")
	case models.Date:
		s.Format = "date"
	case models.Ranged:
		s.limits = new(value.Range())
		s.Minimum = &s.limits.Min
		if !math.IsInf(s.limits.Max, 1) {
			s.Maximum = &s.limits.Max
		}
	case models.Sized:
		s.limits = new(value.Length())
		s.MinLength, s.MaxLength = s.limits.Min, s.limits.Max
	case models.Enumerated:
		s.Enum = value.Choices()
		if synonymous, ok := value.(models.Synonymous); ok {
			s.synonyms = synonymous.Synonyms()
		}
	}
}

// outputSchema fits a failure too, so only status and message are required.
func (t Tool) outputSchema(transport string) *schema {
	output := deriver{transport: transport}.schemaOf(t.out)
	output.Required = []string{"status", "message"}
	output.property("code").Enum = models.Code("").Choices()

	statuses := t.Statuses
	if statuses == nil {
		statuses = []Status{statusOK}
	}
	status := output.property("status")
	for _, value := range slices.Concat(statuses, []Status{statusError}) {
		status.Enum = append(status.Enum, string(value))
	}
	return output
}
