package inspect

import (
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
