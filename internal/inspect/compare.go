package inspect

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"qauto-mcp/internal/lists"
)

// Change is one difference from an earlier report.
type Change struct {
	Where string `json:"where"`
	What  string `json:"what"`
	// Breaking says that a caller written for the earlier server may now fail.
	Breaking bool `json:"breaking"`
}

// ReadReport reads what WriteJSON wrote.
func ReadReport(from io.Reader) (Report, error) {
	var report Report
	// Windows PowerShell saves a command's output as UTF-16.
	text := transform.NewReader(from, unicode.BOMOverride(transform.Nop))
	if json.NewDecoder(text).Decode(&report) != nil || report.Tools.Entries == nil {
		return Report{}, errors.New("it is not a whole report; save one with inspect --json, without --findings")
	}
	return report, nil
}

// Compare lists what changed between two reports, with the breaking changes first.
func Compare(earlier, later Report) []Change {
	c := &comparer{}
	if earlier.Instructions.Text != later.Instructions.Text {
		c.add(false, "instructions", "changed")
	}
	for i, kind := range later.kinds() {
		before, after := byAddress(earlier.kinds()[i].list), byAddress(kind.list)
		for _, address := range keysOfBoth(before, after) {
			c.entry(kind.noun+" "+address, before[address], after[address])
		}
	}
	return append(append([]Change{}, c.breaking...), c.safe...)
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

type comparer struct{ breaking, safe []Change }

func (c *comparer) add(breaking bool, where, what string) {
	if breaking {
		c.breaking = append(c.breaking, Change{where, what, true})
	} else {
		c.safe = append(c.safe, Change{where, what, false})
	}
}

func (c *comparer) count() int { return len(c.breaking) + len(c.safe) }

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
		at, count := where+": "+key, c.count()
		switch key {
		case "inputSchema":
			c.field(at, fieldsOf(was[key]), fieldsOf(is[key]), true)
		case "outputSchema":
			c.field(at, fieldsOf(was[key]), fieldsOf(is[key]), false)
		case "arguments":
			c.field(at, argumentsOf(before), argumentsOf(after), true)
		case "annotations":
			if old, now := effectOf(was[key]), effectOf(is[key]); old != now {
				// The user may have let a host run the tool unasked, because of what it promised.
				c.add(old == "read-only" || now == "destructive", at, fmt.Sprintf("was %s, and is %s", old, now))
			}
		}
		if c.count() == count && canonical(was[key]) != canonical(is[key]) {
			c.add(false, at, "changed")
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

// field holds one rule: an input must take all that it took, and an output must give all that it promised.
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
		c.add(isInput && narrower || !isInput && wider, where, fmt.Sprintf("type was %s, and is %s", orAny(before.types), orAny(after.types)))
	}
	if isInput {
		c.limits(where, before, after)
	}
	c.meaning(where, before, after)
	for _, name := range keysOfBoth(before.children, after.children) {
		c.field(where+"."+name, before.children[name], after.children[name], isInput)
	}
}

// meaning reports the changes with which every call still works.
func (c *comparer) meaning(where string, before, after *field) {
	if canonical(before.defaultValue) != canonical(after.defaultValue) {
		c.add(false, where, wasAndIs("default", before.defaultValue, after.defaultValue))
	}
	if before.description.Str != after.description.Str {
		c.add(false, where, "description changed")
	}
}

func wasAndIs(keyword string, was, is gjson.Result) string {
	return fmt.Sprintf("%s was %s, and is %s", keyword, cmp.Or(was.Raw, "not set"), cmp.Or(is.Raw, "not set"))
}

// limits reports each value that an input took, and now refuses.
func (c *comparer) limits(where string, before, after *field) {
	if len(after.values) > 0 && (len(before.values) == 0 || len(without(before.values, after.values)) > 0) {
		c.add(true, where, fmt.Sprintf("took %s, and takes %s", orAny(before.values), orAny(after.values)))
	}
	for _, keyword := range allLimits {
		was, is := before.limits[keyword], after.limits[keyword]
		if canonical(was) == canonical(is) {
			continue
		}
		looser := !is.Exists() || was.Exists() &&
			(slices.Contains(lowerLimits, keyword) && is.Num < was.Num || slices.Contains(upperLimits, keyword) && is.Num > was.Num)
		c.add(!looser, where, wasAndIs(keyword, was, is))
	}
}

// takesTypesOf reports whether f allows each type that other allows.
func takesTypesOf(f, other *field) bool {
	return len(f.types) == 0 || len(other.types) > 0 && len(lists.Filter(other.types, f.allows)) == len(other.types)
}

func orAny(choices []string) string { return cmp.Or(strings.Join(choices, " or "), "any") }

// canonical writes a value so that spacing, escapes and the order of keys make no difference.
func canonical(value gjson.Result) string {
	text, _ := json.Marshal(value.Value()) // it came from JSON
	return string(text)
}

func keysOfBoth[V any](a, b map[string]V) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}
