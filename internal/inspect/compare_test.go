package inspect

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func TestWhichSchemaChangesBreakACaller(t *testing.T) {
	const required = `,"required":["f"]`
	withField := func(field string) string { return `"properties":{"f":` + field + `}` }
	text := withField(`{"type":"string"}`)
	const tree = `"properties":{"f":{"$ref":"#/$defs/T"}},` +
		`"$defs":{"T":{"properties":{"next":{"$ref":"#/$defs/T"},"n":{"type":%q}}}}`
	for _, test := range []struct {
		before, after     string
		asInput, asOutput bool
	}{
		{`"properties":{}`, text, false, false},
		{`"properties":{}`, text + required, true, false},
		{text, `"properties":{}`, true, true},
		{text, text + required, true, false},
		{text + required, text, false, true},
		{text, withField(`{"type":"string","description":"new"}`), false, false},
		{text, withField(`{"type":"integer"}`), true, true},
		{text, withField(`{"anyOf":[{"type":"string"},{"type":"null"}]}`), false, true},
		{text, withField(`{"type":"string","maxLength":9}`), true, false},
		{withField(`{"type":"number"}`), withField(`{"type":"integer"}`), true, false},
		{withField(`{"enum":["a","b"]}`), withField(`{"enum":["a"]}`), true, false},
		{withField(`{"enum":["a"]}`), withField(`{"enum":["a","b"]}`), false, false},
		{withField(`{"minimum":1}`), withField(`{"minimum":2}`), true, false},
		{withField(`{"minimum":1,"maximum":5}`), withField(`{"minimum":0,"maximum":6}`), false, false},
		{withField(`{"items":{` + text + `}}`), withField(`{"items":{}}`), true, true},
		{withField(`{"type":"array"}`), withField(`{"type":"array","items":{"type":"string"}}`), true, false},
		{withField(`{"type":"array"}`), withField(`{"type":"array","uniqueItems":true}`), true, false},
		{
			withField(`{"additionalProperties":{"type":"string"}}`),
			withField(`{"additionalProperties":{"type":"number"}}`),
			true, true,
		},
		{withField(`{"additionalProperties":{"type":"string"}}`), withField(`{"additionalProperties":true}`), false, true},
		{text, withField(`{"anyOf":[{"type":"string"},{"type":"array","items":{"type":"string"}}]}`), false, true},
		{
			withField(`{"anyOf":[{"maximum":5},{"maximum":9}]}`),
			withField(`{"anyOf":[{"maximum":4},{"maximum":9}]}`),
			true, false,
		},
		{fmt.Sprintf(tree, "string"), fmt.Sprintf(tree, "boolean"), true, true},
	} {
		before, after := "{"+test.before+"}", "{"+test.after+"}"
		breaks := func(earlier, later string) bool {
			changes := Compare(mustInspect(t, serverWithTools(earlier)), mustInspect(t, serverWithTools(later)))
			if len(changes) == 0 {
				t.Errorf("no change from %s to %s", before, after)
			}
			return slices.ContainsFunc(changes, func(change Change) bool { return change.Breaking })
		}
		asInput := breaks(tool("t", before, emptyObject), tool("t", after, emptyObject))
		asOutput := breaks(tool("t", emptyObject, before), tool("t", emptyObject, after))
		if asInput != test.asInput || asOutput != test.asOutput {
			t.Errorf("from %s to %s: breaks as input %t, as output %t", before, after, asInput, asOutput)
		}
	}
}

func TestChangedEntries(t *testing.T) {
	earlier := mustInspect(t, serverAnswering(map[string]any{
		"tools/list":     `{"tools":[{"name":"old"},{"name":"same","annotations":{"a":1,"b":"é"}}]}`,
		"resources/list": `{"resources":[{"name":"a","uri":"test://r"}]}`,
		"prompts/list":   `{"prompts":[{"name":"p"}]}`,
	}))
	later := mustInspect(t, serverAnswering(map[string]any{
		"tools/list":     `{"tools":[{"annotations":{"b":"\u00e9","a":1},"name":"same"},{"name":"new"}]}`,
		"resources/list": `{"resources":[{"name":"b","uri":"test://r"}]}`,
		"prompts/list":   `{"prompts":[{"name":"p","arguments":[{"name":"car","required":true}]}]}`,
	}))
	want := []Change{
		{"tool old", "removed", true},
		{"prompt p: arguments.car", "added, and required", true},
		{"tool new", "added", false},
		{"resource test://r: name", "changed", false},
	}
	if diff := cmp.Diff(want, Compare(earlier, later)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestOneChangeDoesNotHideAnother(t *testing.T) {
	earlier := mustInspect(t, serverWithTools(`{"name":"t","annotations":{"readOnlyHint":true},
		"inputSchema":{"properties":{"day":{},"limit":{"default":1,"description":"Pages."}}}}`))
	later := mustInspect(t, serverWithTools(`{"name":"t","annotations":{"destructiveHint":true},
		"inputSchema":{"properties":{"day":{"format":"date"},"limit":{"default":5,"description":"Rows."},"new":{}}}}`))
	want := []Change{
		{"tool t: annotations", "was read-only, and is destructive", true},
		{"tool t: inputSchema.day", `format was not set, and is "date"`, true},
		{"tool t: inputSchema.limit", "default was 1, and is 5", false},
		{"tool t: inputSchema.limit", "description changed", false},
		{"tool t: inputSchema.new", "added", false},
	}
	if diff := cmp.Diff(want, Compare(earlier, later)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEverySafeChangeIsListed(t *testing.T) {
	report := func(version, hints, input, output, argument string) Report {
		return mustInspect(t, serverAnswering(map[string]any{
			"initialize": `{"protocolVersion":"p","serverInfo":{"name":"s","version":"` + version + `"},` +
				`"capabilities":{"tools":{},"prompts":{}}}`,
			"tools/list": fmt.Sprintf(`{"tools":[{"name":"t","annotations":%s,"inputSchema":%s,"outputSchema":%s}]}`,
				hints, input, output),
			"prompts/list": `{"prompts":[{"name":"p","arguments":[` + argument + `]}]}`,
		}))
	}
	earlier := report("1", `{"idempotentHint":false}`,
		`{"enum":["a"],"title":"A","examples":["a"]}`, `{"enum":[1],"maximum":1}`, `{"name":"a","required":true}`)
	later := report("2", `{"idempotentHint":true,"readOnlyHint":true}`,
		`{"enum":["b","a"],"title":"B"}`, `{"enum":[1,2],"maximum":2}`, `{"name":"a","description":"d"}`)
	want := []Change{
		{"server", "was s 1, protocol p, and is s 2, protocol p", false},
		{"tool t: annotations", "was destructive, and is read-only", false},
		{"tool t: annotations", "idempotentHint was false, and is true", false},
		{"tool t: inputSchema", `took "a", and takes "b" or "a"`, false},
		{"tool t: inputSchema", `examples was ["a"], and is not set`, false},
		{"tool t: inputSchema", `title was "A", and is "B"`, false},
		{"tool t: outputSchema", "gave 1, and gives 1 or 2", false},
		{"tool t: outputSchema", "maximum was 1, and is 2", false},
		{"prompt p: arguments.a", "now optional", false},
		{"prompt p: arguments.a", "description changed", false},
	}
	if diff := cmp.Diff(want, Compare(earlier, later)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAReportSavedByPowerShell(t *testing.T) {
	report := lectureReport(t, "pydantic")
	var saved strings.Builder
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	if err := report.WriteJSON(utf16.Writer(&saved)); err != nil {
		t.Fatal(err)
	}
	read, err := ReadReport(strings.NewReader(saved.String()))
	if changes := Compare(read, report); err != nil || len(changes) > 0 {
		t.Errorf("%v, %v", changes, err)
	}
}
