package inspect

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/words"
)

// Change is one difference from an earlier report.
type Change struct {
	Where string `json:"where"`
	What  string `json:"what"`
	// Breaking says that a caller written for the earlier server may now fail.
	Breaking bool `json:"breaking"`
}

// Compare lists what changed between two reports, with the breaking changes first.
func Compare(earlier, later Report) []Change {
	c := &comparer{}
	// A saved list says nothing of the server itself.
	knowsServer := earlier.Protocol != "" && later.Protocol != ""
	if was, is := earlier.title(), later.title(); knowsServer && was != is {
		c.add(false, "server", fmt.Sprintf("was %s, and is %s", was, is))
	}
	if knowsServer && earlier.Instructions.Text != later.Instructions.Text {
		c.add(false, "instructions", "changed")
	}
	for i, kind := range later.kinds() {
		earlierList := earlier.kinds()[i].list
		before, after := byAddress(earlierList), byAddress(kind.list)
		for _, address := range keysOfBoth(before, after) {
			was, is := before[address], after[address]
			if (was.Exists() || !earlierList.Incomplete) && (is.Exists() || !kind.list.Incomplete) {
				c.entry(kind.noun+" "+address, was, is)
			}
		}
	}
	breaking := lists.Filter(c.changes, func(change Change) bool { return change.Breaking })
	return append(breaking, lists.Filter(c.changes, func(change Change) bool { return !change.Breaking })...)
}

// byAddress indexes a list by what a caller asks for: a URI, or else a name.
func byAddress(list *List) map[string]gjson.Result {
	index := map[string]gjson.Result{}
	for _, entry := range list.Entries {
		definition := gjson.ParseBytes(entry.Definition)
		index[cmp.Or(definition.Get("uri").Str, definition.Get("uriTemplate").Str, entry.Name)] = definition
	}
	return index
}

type comparer struct{ changes []Change }

func (c *comparer) add(breaking bool, where, what string) {
	c.changes = append(c.changes, Change{Where: where, What: what, Breaking: breaking})
}

func (c *comparer) entry(where string, before, after gjson.Result) {
	switch {
	case !before.Exists():
		c.add(false, where, "added")
		return
	case !after.Exists():
		c.add(true, where, "removed")
		return
	}
	was, is := before.Map(), after.Map()
	for _, key := range keysOfBoth(was, is) {
		at, count := where+": "+key, len(c.changes)
		switch key {
		case "inputSchema":
			c.field(at, fieldsOf(was[key]), fieldsOf(is[key]), true)
		case "outputSchema":
			c.field(at, fieldsOf(was[key]), fieldsOf(is[key]), false)
		case "arguments":
			c.field(at, argumentsOf(before), argumentsOf(after), true)
		case "annotations":
			c.annotations(at, was[key], is[key])
		}
		if len(c.changes) == count && canonical(was[key]) != canonical(is[key]) {
			c.add(false, at, "changed")
		}
	}
}

func (c *comparer) annotations(where string, before, after gjson.Result) {
	oldEffect, newEffect := effectOf(before), effectOf(after)
	if oldEffect != newEffect {
		// The user may have let a host run the tool unasked, because of what it promised.
		breaking := oldEffect == "read-only" || newEffect == "destructive"
		c.add(breaking, where, fmt.Sprintf("was %s, and is %s", oldEffect, newEffect))
	}
	was, is := before.Map(), after.Map()
	for _, key := range keysOfBoth(was, is) {
		reported := oldEffect != newEffect && (key == "readOnlyHint" || key == "destructiveHint")
		if !reported && canonical(was[key]) != canonical(is[key]) {
			c.add(false, where, describeChange(key, was[key], is[key]))
		}
	}
}

// effectOf says what a host takes a tool to do. Without a hint, it must assume the worst.
func effectOf(annotations gjson.Result) string {
	switch {
	case annotations.Get("readOnlyHint").Type == gjson.True:
		return "read-only"
	case annotations.Get("destructiveHint").Type == gjson.False:
		return "additive"
	}
	return "destructive"
}

// field applies one rule: an input must take all that it took, and an output must give all that it promised.
func (c *comparer) field(where string, before, after *field, isInput bool) {
	switch {
	case before == nil && isInput && after.required:
		c.add(true, where, "added, and required")
		return
	case before == nil:
		c.add(false, where, "added")
		return
	case after == nil:
		c.add(true, where, "removed")
		return
	case after.required && !before.required:
		c.add(isInput, where, "now required")
	case before.required && !after.required:
		c.add(!isInput, where, "now optional")
	}
	narrower, wider := !takesTypesOf(after, before), !takesTypesOf(before, after)
	if narrower || wider {
		breaking := isInput && narrower || !isInput && wider
		c.add(breaking, where, fmt.Sprintf("type was %s, and is %s", orAny(before.types), orAny(after.types)))
	}
	c.values(where, before.values, after.values, isInput)
	for _, keyword := range keysOfBoth(before.keywords, after.keywords) {
		c.keyword(where, keyword, before.keywords[keyword], after.keywords[keyword], isInput)
	}
	c.children(where, before, after, isInput)
}

func (c *comparer) children(where string, before, after *field, isInput bool) {
	bothAllow := func(jsonType string) bool { return before.allows(jsonType) && after.allows(jsonType) }
	for _, name := range keysOfBoth(before.children, after.children) {
		was, is := before.children[name], after.children[name]
		// An array or a map that says nothing of its contents allows any.
		if name == arrayItems && bothAllow("array") || name == mapValues && bothAllow("object") {
			was, is = cmp.Or(was, newField()), cmp.Or(is, newField())
		}
		c.field(where+"."+name, was, is, isInput)
	}
}

// values compares two enums. An empty one allows any value.
func (c *comparer) values(where string, was, is []string, isInput bool) {
	lost, gained := without(was, is), without(is, was)
	switch {
	case len(lost)+len(gained) == 0:
	case isInput:
		narrower := len(is) > 0 && (len(was) == 0 || len(lost) > 0)
		c.add(narrower, where, fmt.Sprintf("took %s, and takes %s", orAny(was), orAny(is)))
	default:
		c.add(false, where, fmt.Sprintf("gave %s, and gives %s", orAny(was), orAny(is)))
	}
}

// keyword compares one keyword's values, branch by branch.
func (c *comparer) keyword(where, keyword string, before, after []gjson.Result, isInput bool) {
	for i := range max(len(before), len(after)) {
		if was, is := itemAt(before, i), itemAt(after, i); canonical(was) != canonical(is) {
			c.add(isInput && isStricter(keyword, was, is), where, describeChange(keyword, was, is))
		}
	}
}

func itemAt(values []gjson.Result, index int) gjson.Result {
	if index >= len(values) {
		return gjson.Result{}
	}
	return values[index]
}

// isStricter reports whether a keyword that has changed may refuse a value that it took.
func isStricter(keyword string, was, is gjson.Result) bool {
	if !is.Exists() {
		return false
	}
	switch keyword {
	case "minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties":
		return !was.Exists() || is.Num > was.Num
	case "maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties":
		return !was.Exists() || is.Num < was.Num
	case "uniqueItems":
		return is.Bool()
	case "pattern", "format", "multipleOf":
		return true
	}
	return false
}

func describeChange(keyword string, was, is gjson.Result) string {
	if keyword == "description" {
		return "description changed"
	}
	show := func(value gjson.Result) string {
		return words.Shorten(cmp.Or(value.Get("@ugly").Raw, "not set"), maxQuoted)
	}
	return fmt.Sprintf("%s was %s, and is %s", keyword, show(was), show(is))
}

// takesTypesOf reports whether f allows each type that other allows.
func takesTypesOf(f, other *field) bool {
	return len(f.types) == 0 || len(other.types) > 0 && len(lists.Filter(other.types, f.allows)) == len(other.types)
}

func orAny(choices []string) string { return cmp.Or(strings.Join(choices, " or "), "any") }

func keysOfBoth[V any](a, b map[string]V) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}
