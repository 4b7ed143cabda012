package inspect

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/words"
)

// limitPairs are the keywords that bound one measure of a value from below and from above.
var limitPairs = [][2]string{
	{"minimum", "maximum"},
	{"minimum", "exclusiveMaximum"},
	{"exclusiveMinimum", "maximum"},
	{"exclusiveMinimum", "exclusiveMaximum"},
	{"minLength", "maxLength"},
	{"minItems", "maxItems"},
	{"minContains", "maxContains"},
	{"minProperties", "maxProperties"},
}

// checkValues checks that a schema takes some value, and that it takes those it names itself.
func (r schemaReviewer) checkValues(at place, schema gjson.Result, as role) {
	if reason := r.contradiction(schema, as); reason != "" {
		r.addDetail("unsatisfiable", at, reason)
		return
	}
	choices, byDefault := elements(schema.Get("enum")), schema.Get("default")
	if schema.Get("const").Exists() {
		choices = []gjson.Result{schema.Get("const")}
	}
	// The library has no limit of its own on the work of checking a value.
	if len(choices) == 0 && !byDefault.Exists() || isTooTangled(r.root, schema) {
		return
	}
	compiled := r.validator.part(at, schema)
	isRefused := func(value gjson.Result) bool {
		isNullable := value.Type == gjson.Null && schema.Get("nullable").Bool() // OpenAPI's way to allow null
		return compiled != nil && !isNullable && !strings.Contains(value.Raw, secretMask) &&
			compiled.Validate(value.Value()) != nil
	}
	refused := lists.Filter(choices, isRefused)
	shown := words.Shorten(words.List(refused, func(choice gjson.Result) string { return choice.Raw }), maxQuoted)
	switch {
	case len(refused) > 0 && len(refused) == len(choices):
		r.addDetail("unsatisfiable", at, "its other keywords refuse "+shown)
		return
	case len(refused) > 0:
		r.addDetail("bad-choice", at, shown)
	}
	if byDefault.Exists() && isRefused(byDefault) {
		r.addDetail("bad-default", at, words.Shorten(byDefault.Raw, maxQuoted))
	}
}

// contradiction says why no value can fit a schema, or returns "".
func (r schemaReviewer) contradiction(schema gjson.Result, as role) string {
	switch {
	case schema.Get("enum").Raw == "[]":
		return "enum is empty"
	case as == asField && slices.Contains([]string{"{}", "true"}, schema.Get("not").Raw):
		return `"not" refuses everything`
	}
	// A value must fit all these parts at once, so each is set against each.
	parts := append(elements(schema.Get("allOf")), schema)
	if ref := schema.Get("$ref"); ref.Exists() {
		parts = append(parts, lookUp(r.root, ref.Str))
	}
	for i, a := range parts {
		for j, b := range parts {
			// The other parts are set against themselves where they stand.
			if i == j && a.Raw != schema.Raw {
				continue
			}
			if reason := conflict(a, b); reason != "" {
				return reason
			}
		}
	}
	return ""
}

// conflict sets the types and the lower limits of a against the types and the upper limits of b.
func conflict(a, b gjson.Result) string {
	if has(a, "type") && has(b, "type") && a.Raw != b.Raw && !sharesType(a, b) && !sharesType(b, a) {
		return fmt.Sprintf("the type is both %s and %s", a.Get("type").Raw, b.Get("type").Raw)
	}
	for _, pair := range limitPairs {
		low, high := a.Get(pair[0]), b.Get(pair[1])
		if low.Type != gjson.Number || high.Type != gjson.Number {
			continue
		}
		lowIsOut, highIsOut := pair[0] == "exclusiveMinimum", pair[1] == "exclusiveMaximum"
		first := low.Num
		if hasType(a, "integer") && !hasType(a, "number") {
			first = math.Ceil(low.Num)
			if lowIsOut {
				first, lowIsOut = math.Floor(low.Num)+1, false
			}
		}
		if first > high.Num || first == high.Num && (lowIsOut || highIsOut) {
			return fmt.Sprintf("%s is %s, and %s is %s", pair[0], low.Raw, pair[1], high.Raw)
		}
	}
	return ""
}

// sharesType reports whether b allows one of the types of a.
func sharesType(a, b gjson.Result) bool {
	return slices.ContainsFunc(a.Get("type").Array(), func(name gjson.Result) bool {
		return hasType(b, name.Str) || name.Str == "integer" && hasType(b, "number")
	})
}
