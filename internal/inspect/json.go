package inspect

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// has reports whether any of these members has a value other than null.
func has(object gjson.Result, paths ...string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return object.Get(path).Type != gjson.Null })
}

// hasText reports whether a member is a string that is not blank.
func hasText(object gjson.Result, path string) bool {
	return strings.TrimSpace(object.Get(path).Str) != ""
}

// members yields an object's members in the order sent. Any other value has none.
func members(value gjson.Result) iter.Seq2[string, gjson.Result] {
	return func(yield func(string, gjson.Result) bool) {
		if value.IsObject() {
			value.ForEach(func(name, member gjson.Result) bool { return yield(name.Str, member) })
		}
	}
}

// elements differs from gjson's Array, which takes any other value for an array of one.
func elements(value gjson.Result) []gjson.Result {
	if !value.IsArray() {
		return nil
	}
	return value.Array()
}

// typeOf returns the name that JSON Schema has for the type of a value.
func typeOf(value gjson.Result) string {
	switch {
	case value.IsObject():
		return "object"
	case value.IsArray():
		return "array"
	case value.IsBool():
		return "boolean"
	case value.Type == gjson.Number && value.Num == float64(value.Int()):
		return "integer"
	}
	return strings.ToLower(value.Type.String()) // number, string or null
}

// canonical writes a value so that spacing, escapes and the order of keys make no difference.
func canonical(value gjson.Result) string {
	text, _ := json.Marshal(value.Value()) // it came from JSON
	return string(text)
}
