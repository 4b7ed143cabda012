package inspect

import (
	"strings"
	"testing"
)

func TestToolNames(t *testing.T) {
	for name, rule := range map[string]string{
		"add car!": "bad-name", "cars.add": "bad-name", "cars/add": "bad-name", "додати": "bad-name", "API-add_car2": "",
	} {
		wantRule(t, rule, describedTool(name, "Works on the garage.", ""))
	}
}

func TestFieldNames(t *testing.T) {
	const field = `{"description":"d","type":"string"}`
	for _, name := range []string{"search text[]", "filter[year]", "пробіг", "year>", strings.Repeat("n", 65)} {
		wantAtEveryDepth(t, name, field, "bad-field-name", "")
	}
	for path, schema := range atEveryDepth("$top", field) {
		var want []string
		if path == ".properties.$top" {
			want = []string{"bad-field-name at tool t: inputSchema" + path}
		}
		wantFindings(t, reviewTools(t, tool("t", schema, emptyObject)), want...)
	}
}

func TestEntriesThatClientsRefuse(t *testing.T) {
	const labels = `{"name":"e","title":"E","description":"d",`
	const schemas = `"inputSchema":` + emptyObject + `,"outputSchema":` + emptyObject
	for _, test := range []struct{ list, entries, want string }{
		{"resources", labels + `"uri":"cars/catalog"}`, "bad-uri at resource e"},
		{"resources", labels + `"uri":"a://cars/{id}"}`, "bad-uri at resource e"},
		{"resources", labels + `"uri":"a://1"},` + labels + `"uri":"a://1"}`, "duplicate-name at resource e"},
		{"resources", labels + `"uri":"a://1","size":"big"}`, "bad-entry at resource e: size"},
		{"resources", labels + `"uri":"a://1","mimeType":null}`, "bad-entry at resource e: mimeType"},
		{"resourceTemplates", labels + `"uriTemplate":"a://{id"}`, "bad-uri at resource template e"},
		{"prompts", labels + `"arguments":[{"description":"d"}]}`, "no-name at prompt e: arguments[0]"},
		{"prompts", labels + `"arguments":{}}`, "bad-entry at prompt e: arguments"},
		{"prompts", `{"name":"my cars","title":"E","description":"d"}`, "bad-name at prompt my cars"},
		{
			"tools", labels + schemas + `,"annotations":{"readOnlyHint":"yes"}}`,
			"bad-entry at tool e: annotations.readOnlyHint",
		},
	} {
		method := strings.Replace(test.list, "Templates", "s/templates", 1) + "/list"
		server := serverAnswering(map[string]any{method: `{"` + test.list + `":[` + test.entries + `]}`})
		wantFindings(t, mustInspect(t, server), test.want)
	}
	// Python's model_dump writes nulls that the server never sent.
	wantFindings(t, mustRead(t, `{"resources":[`+labels+`"uri":"a://1","mimeType":null}]}`))
}
