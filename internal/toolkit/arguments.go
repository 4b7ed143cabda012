package toolkit

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// input is what a tool or a prompt takes.
type input struct {
	schema     *jsonschema.Schema
	parameters []parameter
	// notOffered says, by their names, why this mode does not have some arguments.
	notOffered map[string]string
	wrapper    string
}

// parameter is one argument of an input.
type parameter struct {
	name   string
	schema *jsonschema.Schema
	field  reflect.StructField
	// zero is a value of the field's type, which knows what a schema cannot say.
	zero any
}

// sessionArgs is added to the input of every tool and prompt over HTTP, except for callers with a token.
type sessionArgs struct {
	Session models.Handle `json:"session,omitempty" title:"Session" jsonschema:"The data.session handle from signing in. Leave it out if the host sends credentials."`
}

const sessionArgument = "session"

func newInput(args reflect.Type, mode Mode) *input {
	in := &input{schema: inputSchema(args, mode), notOffered: map[string]string{}}
	in.addParameters(args, in.schema, mode)
	if session := reflect.TypeFor[sessionArgs](); mode.HTTP && !mode.Token {
		in.addParameters(session, inputSchema(session, mode), mode)
	}
	return in
}

func (in *input) addParameters(args reflect.Type, schema *jsonschema.Schema, mode Mode) {
	for name, field := range jsonFields(args) {
		property, offered := schema.Properties[name]
		if !offered {
			in.notOffered[name] = mode.lacks()[field.Type]
			continue
		}
		in.schema.Properties[name] = property
		zero := reflect.Zero(valueType(field.Type)).Interface()
		in.parameters = append(in.parameters, parameter{name: name, schema: property, field: field, zero: zero})
	}
}

func (in *input) parameter(name string) (parameter, bool) {
	return lists.Find(in.parameters, func(p parameter) bool { return p.name == name })
}

func (in *input) names() []string {
	names := make([]string, len(in.parameters))
	for i, p := range in.parameters {
		names[i] = p.name
	}
	return names
}

// BadArgument is the fact of an argument that does not fit. It has the limits of a number, or of a text's length.
type BadArgument struct {
	Name     string
	IsText   bool
	Min, Max *float64
}

func (p parameter) badArgument() models.Fact {
	bad := BadArgument{Name: p.name, Min: p.schema.Minimum, Max: p.schema.Maximum}
	_, isDate := p.zero.(models.Date)
	if most := lengthOf(p.zero).Max; bad.Min == nil && !isDate && !math.IsInf(most, 1) {
		bad.IsText, bad.Max = true, &most
	}
	return models.FactOf(bad)
}

// rawObject is a JSON object whose values are not decoded yet.
type rawObject map[string]json.RawMessage

// arguments are those of one call.
type arguments struct {
	// values fit the schema.
	values map[string]any
	// unknown are the arguments that the schema does not have, in order of name.
	unknown []Unknown
}

func (a arguments) encode() json.RawMessage {
	encoded, _ := json.Marshal(a.values) // flags, finite numbers, strings and lists always encode
	return encoded
}

func (a arguments) handle() string {
	handle, _ := a.values[sessionArgument].(string)
	return handle
}

// read converts each argument to its type where nothing is lost by that, and reports all other faults at once.
// With an error it still returns the arguments that are right.
func (in *input) read(raw json.RawMessage) (arguments, error) {
	given, ok := objectIn(raw)
	if !ok {
		return arguments{}, models.Errorf(models.InvalidInput, "The arguments must be a JSON object.")
	}
	faults := in.unwrap(given)

	args := arguments{values: map[string]any{}}
	var facts []models.Fact
	for _, p := range in.parameters {
		value, isGiven := given[p.name]
		required := slices.Contains(in.schema.Required, p.name)
		_, isID := p.zero.(models.ID)
		switch {
		case isID && !required && string(value) == "0": // some hosts send 0 for an id that was left out
		case p.schema.Type == "array" && !required && isEmptyList(value): // or [] for a list
			delete(given, p.name)
		case isGiven:
			if coerced, expected := p.coerce(value); expected == "" {
				args.values[p.name] = coerced
			} else {
				faults = append(faults, fmt.Sprintf("%s must be %s.", p.name, expected))
				facts = append(facts, p.badArgument())
			}
		case p.schema.Default != nil:
			args.values[p.name] = p.schema.Default
		case required:
			faults = append(faults, p.name+" is required.")
		}
	}
	faults = append(faults, in.givenAndCleared(args, given)...)
	var mistakes []string
	args.unknown, mistakes = in.classifyUnknown(given)
	faults = append(faults, mistakes...)
	if len(faults) > 0 {
		return args, &models.Error{Code: models.InvalidInput, Message: strings.Join(faults, " "), Facts: facts}
	}
	return args, nil
}

// givenAndCleared refuses a call that gives a field a value and also empties it, because one of the two would be lost.
func (in *input) givenAndCleared(args arguments, given rawObject) (faults []string) {
	for _, p := range in.parameters {
		if _, clears := p.zero.(models.FieldNames); !clears {
			continue
		}
		text, _ := args.values[p.name].(string)
		for _, other := range in.parameters {
			if given[other.name] != nil && models.FieldNames(text).Has(other.name) {
				faults = append(faults, fmt.Sprintf("%s is given, and also named in %s. Do one of the two.", other.name, p.name))
			}
		}
	}
	return faults
}

// objectIn reads an object, also one that a host has turned into a string, and drops its filler.
func objectIn(raw json.RawMessage) (object rawObject, ok bool) {
	if isFiller(raw) {
		return rawObject{}, true
	}
	if raw[0] == '"' {
		text, _ := textOf(raw)
		raw = json.RawMessage(text)
	}
	if json.Unmarshal(raw, &object) != nil || object == nil {
		return nil, false
	}
	maps.DeleteFunc(object, func(_ string, value json.RawMessage) bool { return isFiller(value) })
	return object, true
}

// isFiller recognises what hosts send for an argument that the model left out.
func isFiller(value json.RawMessage) bool {
	if len(value) > models.MaxTextLength {
		return false
	}
	text, _ := textOf(value)
	text = strings.TrimSpace(text)
	return text == "" || text == "null"
}

func isEmptyList(value json.RawMessage) bool {
	text, _ := textOf(value)
	var items []json.RawMessage
	return json.Unmarshal([]byte(text), &items) == nil && len(items) == 0
}

// textOf returns the content of a JSON string, and any other value as it is written.
func textOf(value json.RawMessage) (text string, isString bool) {
	if len(value) > 0 && value[0] == '"' && json.Unmarshal(value, &text) == nil {
		return text, true
	}
	return string(value), false
}

// unwrap moves the arguments that came under the wrapper up beside the others.
func (in *input) unwrap(given rawObject) (faults []string) {
	if in.wrapper == "" {
		return nil
	}
	nested, ok := objectIn(given[in.wrapper])
	delete(given, in.wrapper)
	if !ok {
		names := words.List(in.parameters, func(p parameter) string { return p.name })
		return []string{fmt.Sprintf("%s is no argument of this tool. Its arguments: %s.", in.wrapper, names)}
	}
	for _, p := range in.parameters {
		if given[p.name] == nil || nested[p.name] == nil {
			continue
		}
		outer, _ := p.coerce(given[p.name])
		if inner, _ := p.coerce(nested[p.name]); !reflect.DeepEqual(outer, inner) {
			const format = "%s has one value inside %s and another beside it. Give it once."
			faults = append(faults, fmt.Sprintf(format, p.name, in.wrapper))
		}
	}
	maps.Copy(given, nested)
	return faults
}
