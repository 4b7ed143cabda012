package inspect

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestInvalidSchemas(t *testing.T) {
	for keywords, inField := range map[string]string{
		`"type":"int"`:                                   ".type",
		`"type":"String"`:                                ".type",
		`"type":"string","pattern":"^[a-z"`:              ".pattern",
		`"type":"string","pattern":"(?=a)+*("`:           ".pattern",
		`"type":"string","required":true`:                ".required",
		`"type":"string","enum":"a"`:                     ".enum",
		`"type":"string","maxLength":-1`:                 ".maxLength",
		`"type":"number","minimum":"0"`:                  ".minimum",
		`"type":"number","multipleOf":0`:                 ".multipleOf",
		`"type":"array","items":"string"`:                ".items",
		`"type":"array","items":{"type":"str"}`:          ".items.type",
		`"type":"object","properties":{"year":"number"}`: ".properties.year",
		`"anyOf":[]`: ".anyOf",
	} {
		t.Run(keywords, func(t *testing.T) {
			wantAtEveryDepth(t, "f", `{"description":"d",`+keywords+`}`, "invalid-schema", inField)
		})
	}
}

func TestValuesThatCannotFit(t *testing.T) {
	for keywords, rule := range map[string]string{
		`"type":"integer","minimum":10,"maximum":1`:                         "unsatisfiable",
		`"type":"integer","minimum":1.2,"maximum":1.8`:                      "unsatisfiable",
		`"type":"string","minLength":3,"maxLength":2`:                       "unsatisfiable",
		`"type":"array","items":{},"minItems":3,"maxItems":2`:               "unsatisfiable",
		`"type":"string","enum":[]`:                                         "unsatisfiable",
		`"type":"string","enum":[1,2]`:                                      "unsatisfiable",
		`"type":"integer","const":"1"`:                                      "unsatisfiable",
		`"type":"string","enum":["a"],"pattern":"^b"`:                       "unsatisfiable",
		`"type":"string","not":{}`:                                          "unsatisfiable",
		`"allOf":[{"type":"string"},{"type":"integer"}]`:                    "unsatisfiable",
		`"type":"number","minimum":5,"allOf":[{"maximum":4}]`:               "unsatisfiable",
		`"type":"string","enum":["a",2]`:                                    "bad-choice",
		`"type":"string","pattern":"^(?!x)\\p{L}+$","default":"1"`:          "bad-default",
		`"$ref":"#/$defs/Gone"`:                                             "dangling-ref",
		`"$ref":"car.json"`:                                                 "dangling-ref",
		`"anyOf":[{"enum":["km"]},{"type":"null"}],"default":"not a value"`: "bad-default",
	} {
		t.Run(keywords, func(t *testing.T) { wantAtEveryDepth(t, "f", `{"description":"d",`+keywords+`}`, rule, "") })
	}
}

func TestOneFaultHidesNoOther(t *testing.T) {
	const schema = `{"type":"object","properties":{"a":{"description":"d","type":"int"},` +
		`"b":{"description":"d","type":"string","pattern":"("},"c":{"description":"d","$ref":"#/$defs/C"},` +
		`"d":{"description":"d","type":"integer","enum":["1"]},` +
		`"e":{"description":"d","type":"integer","exclusiveMinimum":1,"exclusiveMaximum":2}}}`
	const at = " at tool t: inputSchema.properties."
	report := reviewTools(t, tool("t", schema, emptyObject))
	wantFindings(t, report, "invalid-schema"+at+"a.type", "invalid-schema"+at+"b.pattern", "dangling-ref"+at+"c",
		"unsatisfiable"+at+"d", "exclusive-bound"+at+"e", "unsatisfiable"+at+"e")
	if detail := report.Findings[0].Detail; !strings.Contains(detail, `"int"`) || !strings.Contains(detail, "integer") {
		t.Errorf("%q names neither the fault nor the cure", detail)
	}
}

func TestPatternsOfEveryLanguageAreValid(t *testing.T) {
	for _, pattern := range []string{
		`^(?!\.)(?!.*\.\.)[\w.'+-]+@\w+$`, `^(?P<year>\d{4})(?=-)`, `^(?<n>a)\k<n>$`, `^[^]*$`, `^[\u0400-\u04FF]+$`,
		`^(\p{Extended_Pictographic}|\p{Emoji_Component})+$`, `^\p{Script=Cyrillic}+$`, `^.{1,5000}$`, `(?i)^\w+\Z`,
		`^(?=.*\d)[\w-.\_]+$`,
	} {
		schema := fmt.Sprintf(
			`{"type":"object","properties":{"f":{"description":"d","type":"string","pattern":%q}}}`,
			pattern,
		)
		wantFindings(t, reviewTools(t, tool("t", schema, schema)))
	}
}

func TestASchemaIsReadByItsOwnDraft(t *testing.T) {
	const tuple = `"type":"object","properties":{"f":{"description":"d","type":"array","items":[{"type":"%s"}]}}}`
	const draft7 = `{"$schema":"http://json-schema.org/draft-07/schema#",`
	const at = "invalid-schema at tool t: inputSchema"
	for schema, want := range map[string][]string{
		draft7 + fmt.Sprintf(tuple, "string"):                 nil,
		draft7 + fmt.Sprintf(tuple, "str"):                    {at + ".properties.f.items[0].type"},
		"{" + fmt.Sprintf(tuple, "string"):                    {at + ".properties.f.items"},
		`{"$schema":"draft7",` + fmt.Sprintf(tuple, "string"): {at},
	} {
		wantFindings(t, reviewTools(t, tool("t", schema, emptyObject)), want...)
	}
}

func TestRefs(t *testing.T) {
	file := filepath.Join(t.TempDir(), "unit.json")
	if err := os.WriteFile(file, []byte(`{"type":"string"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	const schema = `{"type":"object","properties":{"f":{"description":"d","$ref":%q}},` +
		`"$defs":{"a b/c":{"$anchor":"unit","type":"string"}}}`
	const ref, invalid = "ref at tool t: inputSchema.properties.f", "invalid-schema at tool t: inputSchema"
	for target, want := range map[string][]string{
		"#/$defs/a%20b~1c": {ref},
		"#unit":            {ref},
		"#gone":            {invalid, ref},
		// The file is there, but is not read.
		"file://" + filepath.ToSlash(file): {invalid, ref},
	} {
		wantFindings(t, reviewTools(t, tool("t", fmt.Sprintf(schema, target), emptyObject)), want...)
	}
}

func TestDefinitionsThatDoubleAtEachStepAreNotExpanded(t *testing.T) {
	const steps = 40
	definitions := fmt.Sprintf(`"D%d":{"type":"integer"}`, steps)
	for i := range steps {
		definitions += fmt.Sprintf(`,"D%d":{"allOf":[{"$ref":"#/$defs/D%d"},{"$ref":"#/$defs/D%[2]d"}]}`, i, i+1)
	}
	schema := `{"type":"object","properties":{"f":{"description":"d","$ref":"#/$defs/D0","default":1}},` +
		`"$defs":{` + definitions + `}}`
	if got := len(reviewTools(t, tool("t", schema, emptyObject)).Findings); got != 2*steps+1 {
		t.Errorf("%d findings, want one for each $ref", got)
	}
}
