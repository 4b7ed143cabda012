package inspect

import (
	"fmt"
	"testing"
)

func describedTool(name, description, hints string) string {
	const input = `{"type":"object","properties":{"search_term":{"type":"string","description":"d"}}}`
	return fmt.Sprintf(`{"name":%q,"title":"T","description":%q,"annotations":{"openWorldHint":false%s},`+
		`"inputSchema":%s,"outputSchema":%s}`,
		name, description, hints, input, emptyObject)
}

// wantRule requires one finding of this rule on the last tool, or none if rule is empty.
func wantRule(t *testing.T, rule string, tools ...string) {
	t.Helper()
	report := reviewTools(t, tools...)
	if rule == "" {
		wantFindings(t, report)
		return
	}
	wantFindings(t, report, rule+" at tool "+report.Tools.Entries[len(tools)-1].Name)
}

func TestDescriptions(t *testing.T) {
	for description, rule := range map[string]string{
		"TODO":                       "placeholder",
		"todo: explain":              "placeholder",
		"...":                        "placeholder",
		"Your description here.":     "placeholder",
		"TODO implement this":        "placeholder",
		"Gets cars. TODO: explain":   "placeholder",
		"A tool":                     "placeholder",
		"Lorem ipsum dolor sit amet": "placeholder",
		"Generates lorem ipsum.":     "",
		"Status. TODO: not begun.":   "",
		"Todo items of a car.":       "",
		"Додає автомобіль.":          "",
		"add_car":                    "repeats-name",
		"This tool adds a car.":      "repeats-name",
		"Add a car to the garage.":   "",
	} {
		t.Run(description, func(t *testing.T) {
			wantRule(t, rule, describedTool("get_cars", "Shows the garage.", ""), describedTool("add_car", description, ""))
		})
	}
}

func TestInstructionsAreCheckedToo(t *testing.T) {
	wantFindings(t, mustInspect(t, serverAnswering(map[string]any{
		"initialize": `{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},` +
			`"instructions":"Use get-cars, then get-fills."}`,
		"tools/list": `{"tools":[` + describedTool("get-cars", "Shows the garage.", "") + `]}`,
	})), "unknown-tool at instructions")
}

func TestToolsDescribedAlike(t *testing.T) {
	const cars = "Returns stored cars, newest first, each with its id and date."
	for description, rule := range map[string]string{
		cars: "same-description",
		"Gives stored cars, newest first, each with its id and date.":    "same-description",
		"Returns stored fills, newest first, each with its id and date.": "",
		"Returns what was bought.":                                       "",
	} {
		wantRule(t, rule, describedTool("get_cars", cars, ""), describedTool("get_fills", description, ""))
	}
	const ending = "\nErrors: 400 for a bad request, 401 without a session, 404 if there is nothing."
	wantRule(t, "", describedTool("get_notes", "Retrieve notes of a car"+ending, ""),
		describedTool("patch_notes", "Append notes to a car"+ending, ""))
	wantRule(t, "", describedTool("miles_to_km", "Converts a distance from miles to km.", ""),
		describedTool("km_to_miles", "Converts a distance from km to miles.", ""))
}

func TestHints(t *testing.T) {
	const readOnly, destructive = `,"readOnlyHint":true`, `,"destructiveHint":true`
	for _, test := range []struct{ name, hints, rule string }{
		{"delete_all_cars", readOnly, "hint-contradicts-name"},
		{"garageAddCar", readOnly, "hint-contradicts-name"},
		{"remove-car", `,"destructiveHint":false`, "hint-contradicts-name"},
		{"get_cars", destructive, "hint-contradicts-name"},
		{"get_cars", readOnly + destructive, "hints-conflict"},
		{"delete_car", destructive, ""},
		{"get_update", readOnly, ""},
		{"find_and_delete", destructive, ""},
	} {
		wantRule(t, test.rule, describedTool(test.name, "Works on the garage.", test.hints))
	}
}

func TestWhichToolsMayBeReadOnly(t *testing.T) {
	const found = "hint-contradicts-name"
	for _, test := range []struct{ name, description, rule string }{
		{"add", "Add a and b and return the result.", ""},
		{"add_pair", "Add two numbers.", ""},
		{"add_days", "Returns the date that lies some days after another.", ""},
		{"remove_accents", "Removes the accents from a text.", ""},
		{"check_for_update", "Tells whether there is a newer version.", ""},
		{"password_reset_status", "Tells whether the link was used.", ""},
		{"add_car", "Adds a car and returns the result.", found},
		{"reset_garage", "Deletes every car.", found},
		{"cars_bulk_delete", "Removes some cars by filter.", found},
		{"cancel_order", "Cancels an order and refunds.", found},
	} {
		wantRule(t, test.rule, describedTool(test.name, test.description, `,"readOnlyHint":true`))
	}
}

func TestSeverityInAnOutputSchema(t *testing.T) {
	for field, want := range map[string][2]Severity{
		`{"type":"string"}`:                   {Warning, Hint},
		`{"description":"d","type":"array"}`:  {Error, Hint},
		`{"description":"d","type":"int"}`:    {Error, Error},
		`{"description":"d","type":"object"}`: {Warning, Hint},
		`true`:                                {Error, Error},
	} {
		schema := `{"type":"object","properties":{"f":` + field + `}}`
		findings := mustInspect(t, serverWithTools(tool("t", schema, schema))).Findings
		if len(findings) != 2 || [2]Severity{findings[0].Severity, findings[1].Severity} != want {
			t.Errorf("%s: %+v, want %v", field, findings, want)
		}
	}
}
