package inspect

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const emptyObject = `{"type":"object","properties":{}}`

func tool(name, input, output string) string {
	return fmt.Sprintf(`{"name":%q,"description":"About %s.","annotations":{"title":"T","readOnlyHint":false},`+
		`"inputSchema":%s,"outputSchema":%s}`, name, name, input, output)
}

func wantFindings(t *testing.T, report Report, want ...string) {
	t.Helper()
	var got []string
	for _, finding := range report.Findings {
		got = append(got, finding.Rule+" at "+finding.Where)
		if finding.Problem == "" || finding.Fix == "" {
			t.Errorf("rules.toml does not word %+v", finding)
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("findings (-want +got):\n%s", diff)
	}
}

// reviewTools reviews a server that has these tools and nothing else.
func reviewTools(t *testing.T, tools ...string) Report {
	t.Helper()
	return mustRead(t, `{"tools":[`+strings.Join(tools, ",")+`],"resources":[],"resourceTemplates":[],"prompts":[]}`)
}

func lectureReport(t *testing.T, example string) Report {
	t.Helper()
	definition, err := os.ReadFile("testdata/" + example + ".json")
	if err != nil {
		t.Fatal(err)
	}
	return mustRead(t, string(definition))
}

// The lecture's slides leave out "type": "object" and "$defs", and are served here as they stand.
func TestLectureExamples(t *testing.T) {
	wantFindings(t, lectureReport(t, "docstring"),
		"no-title at tool add_car",
		"no-annotations at tool add_car",
		"root-not-object at tool add_car: inputSchema",
		"described-in-text at tool add_car: inputSchema.properties.carBrandId",
		"described-in-text at tool add_car: inputSchema.properties.carModelId",
		"described-in-text at tool add_car: inputSchema.properties.mileage",
		"no-output-schema at tool add_car",
	)
	wantFindings(t, lectureReport(t, "plain-types"),
		"no-annotations at tool add_car",
		"root-not-object at tool add_car: inputSchema",
		"no-field-description at tool add_car: inputSchema.properties.carBrandId",
		"no-field-description at tool add_car: inputSchema.properties.carModelId",
		"no-field-description at tool add_car: inputSchema.properties.mileage",
		"no-output-schema at tool add_car",
	)
	wantFindings(t, lectureReport(t, "pydantic"),
		"no-annotations at tool add_car",
		"root-not-object at tool add_car: inputSchema",
		"no-field-description at tool add_car: inputSchema.properties.car",
		"dangling-ref at tool add_car: inputSchema.properties.car",
		"root-not-object at tool add_car: outputSchema",
	)
}

// atEveryDepth gives the schemas that hold one field at each kind of depth, by the path of the field.
func atEveryDepth(name, field string) map[string]string {
	schemas := map[string]string{}
	for path, around := range map[string]string{
		"":                       `%s`,
		".$defs.D":               `{"type":"object","properties":{},"$defs":{"D":%s}}`,
		".definitions.D":         `{"type":"object","properties":{},"definitions":{"D":%s}}`,
		".additionalProperties":  `{"type":"object","properties":{},"additionalProperties":%s}`,
		".properties.a.items":    `{"type":"object","properties":{"a":{"description":"d","type":"array","items":%s}}}`,
		".properties.a.anyOf[1]": `{"type":"object","properties":{"a":{"description":"d","anyOf":[{"type":"null"},%s]}}}`,
	} {
		object := fmt.Sprintf(`{"type":"object","properties":{%q:%s}}`, name, field)
		schemas[path+".properties."+name] = fmt.Sprintf(around, object)
	}
	return schemas
}

// wantAtEveryDepth requires one finding, in the input and in the output. inField is its path within the field.
func wantAtEveryDepth(t *testing.T, name, field, rule, inField string) {
	t.Helper()
	for path, schema := range atEveryDepth(name, field) {
		at := path + inField
		wantFindings(t, reviewTools(t, tool("t", schema, emptyObject)), rule+" at tool t: inputSchema"+at)
		wantFindings(t, reviewTools(t, tool("t", emptyObject, schema)), rule+" at tool t: outputSchema"+at)
	}
}

func TestFieldRules(t *testing.T) {
	for field, rule := range map[string]string{
		`{"type":"string"}`:                      "no-field-description",
		`{"type":"string","description":" "}`:    "no-field-description",
		`true`:                                   "boolean-schema",
		`{"description":"TODO","type":"string"}`: "placeholder",
		`{"description":"d","type":"integer","minimum":1,"default":0}`: "bad-default",
		`{"description":"d","type":"string","default":null}`:           "bad-default",
		`{"description":"d","enum":["km"],"default":"mi"}`:             "bad-default",
		`{"description":"d","enum":["$","E"],"default":"x"}`:           "bad-default",
		`{"description":"d"}`:                                      "no-type",
		`{"description":"d","$ref":"#"}`:                           "ref",
		`{"description":"d","type":["null","string"]}`:             "type-array",
		`{"description":"d","type":"object"}`:                      "no-properties",
		`{"description":"d","type":"array"}`:                       "no-items",
		`{"description":"d","type":"number","exclusiveMinimum":0}`: "exclusive-bound",
		`{"description":"d","type":"number","exclusiveMaximum":9}`: "exclusive-bound",
	} {
		t.Run(field, func(t *testing.T) { wantAtEveryDepth(t, "f", field, rule, "") })
	}
}

func TestSoundSchemasHaveNoFinding(t *testing.T) {
	for _, fields := range []string{
		``,
		`"f":{"description":"d","type":"integer","minimum":1,"default":20}`,
		`"f":{"description":"d","anyOf":[{"type":"string"},{"type":"null"}],"default":null}`,
		`"f":{"description":"d","anyOf":[{"type":"string"},{"type":"null"}]}`,
		`"f":{"anyOf":[{"type":"string","description":"d"},{"type":"null"}]}`,
		`"anyOf":{"description":"d","type":"string"},"default":{"description":"d","type":"string"},` +
			`"type":{"description":"d","enum":["a"]}`,
		`"properties":{"description":"d","type":"string"},"exclusiveMinimum":{"description":"d","type":"number"}`,
		`"f":{"description":"d","type":"object","properties":{},"default":{"$ref":"x","type":[]},` +
			`"examples":[{"properties":{"a":true}}]}`,
		`"f":{"description":"d","type":"object","additionalProperties":{"type":"string"}}`,
		`"f":{"description":"d","type":"object","properties":{"$ref":{"description":"d","type":"string"}}}`,
		`"f":{"type":"object","properties":{"a":{"description":"d","type":"string"}}}`,
		`"f":{"type":"array","items":{"description":"d","type":"string"}}`,
		`"f":{"const":"car"}`,
		`"f":{"description":"d","type":"number","minimum":1.2,"maximum":1.8}`,
		`"f":{"description":"d","type":"integer","minimum":5,"maximum":5,"enum":[5.0]}`,
		`"f":{"description":"d","allOf":[{"type":"number"},{"type":"integer"}]}`,
		`"f":{"description":"d","type":"string","nullable":true,"enum":["a",null],"default":null}`,
		`"f":{"description":"d","anyOf":[{"not":{}},{"type":"string"}]}`,
		`"f":{"description":"d","type":"array","prefixItems":[{"type":"string"}],"items":false}`,
		`"f":{"description":"d","type":"object","properties":{},"if":{"properties":{"a":{"minimum":1}}},` +
			`"oneOf":[{"type":"object","required":["a"]}]}`,
	} {
		schema := `{"type":"object","additionalProperties":false,"properties":{` + fields + `}}`
		wantFindings(t, mustInspect(t, serverWithTools(tool("t", schema, schema))))
	}
}

func TestRootRules(t *testing.T) {
	for schema, want := range map[string][]string{
		`null`: {"root-not-object at tool t: inputSchema"},
		`{"type":"object","properties":{},"required":["a"]}`: {"unknown-required at tool t: inputSchema.required"},
		`{"type":"object"}`: {"no-properties at tool t: inputSchema"},
		`{"type":"object","additionalProperties":{"type":"string"}}`:     {"no-properties at tool t: inputSchema"},
		`{"type":"object","properties":{},"oneOf":[{"required":["a"]}]}`: {"root-union at tool t: inputSchema.oneOf"},
		`{"type":"object","properties":{"a":{"$ref":"#/$defs/A"}},"$defs":{"A":{"description":"d","type":"string"}}}`: {
			"ref at tool t: inputSchema.properties.a",
		},
		`{"type":"object","properties":{"a":{"$ref":"#/$defs/A","default":"mi"}},` +
			`"$defs":{"A":{"description":"d","enum":["km"]}}}`: {
			"ref at tool t: inputSchema.properties.a", "bad-default at tool t: inputSchema.properties.a",
		},
		`{"type":"object","properties":{"a":{"$ref":"#/properties/a"}}}`: {
			"no-field-description at tool t: inputSchema.properties.a", "ref at tool t: inputSchema.properties.a",
		},
	} {
		wantFindings(t, mustInspect(t, serverWithTools(tool("t", schema, emptyObject))), want...)
	}
}

func TestNamesAndCounts(t *testing.T) {
	var tools []string
	for i := range maxTools - 1 {
		tools = append(tools, tool(fmt.Sprint("t", i), emptyObject, emptyObject))
	}
	longest := strings.Repeat("n", maxNameLength-len("garage"))
	wantFindings(t, mustInspect(t, serverWithTools(append(tools, tool(longest, emptyObject, emptyObject))...)))
	tools = append(tools, tool(longest+"n", emptyObject, emptyObject), tools[0])
	wantFindings(t, mustInspect(t, serverWithTools(tools...)),
		"too-many-tools at tools", "long-name at tool "+longest+"n",
		"duplicate-name at tool t0", "same-description at tool t0")
}

func TestAServerThatOffersNothing(t *testing.T) {
	wantFindings(t, mustInspect(t, serverAnswering(map[string]any{
		"initialize": `{"protocolVersion":"2025-11-25","capabilities":{}}`,
		"tools/list": `{"tools":[` + tool("t", emptyObject, emptyObject) + `]}`,
	})), "nothing-offered at server")
}

func TestResourcesAndPrompts(t *testing.T) {
	report := mustInspect(t, serverAnswering(map[string]any{
		"resources/list": `{"resources":[{"name":"r","uri":"a://1","title":"R"},` +
			`{"name":"r","uri":"a://2","title":"R","description":"d"},7]}`,
		"resources/templates/list": `{"resourceTemplates":[{"name":"t","uriTemplate":"a://{id}","description":"d"}]}`,
		"prompts/list": `{"prompts":[{"name":"p","title":"P","description":"d",` +
			`"arguments":[{"name":"a","description":"d"},{"name":"b"}]}]}`,
	}))
	wantFindings(t, report,
		"no-description at resource r",
		"no-name at resource #3", "bad-uri at resource #3",
		"no-title at resource #3", "no-description at resource #3",
		"no-title at resource template t",
		"no-field-description at prompt p: arguments.b")
}
