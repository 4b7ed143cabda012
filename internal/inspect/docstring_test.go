package inspect

import (
	"fmt"
	"slices"
	"testing"
)

// plainTool has two arguments without descriptions, and the result that FastMCP makes of "-> str".
func plainTool(description string) string {
	return fmt.Sprintf(`{"name":"t","title":"T","description":%q,"annotations":{"readOnlyHint":true},`+
		`"inputSchema":{"type":"object","properties":{"brand":{"type":"string"},"mileage":{"type":"integer"}}},`+
		`"outputSchema":{"type":"object","properties":{"result":{"type":"string"}},"required":["result"]}}`, description)
}

// docstringForms explain brand, and the argument that is put in.
var docstringForms = []string{
	"Finds cars.\n\nArgs:\n    brand: The make.\n    %s: In km.\n\nReturns:\n    cars: The cars.",
	"Finds cars.\n\n    Args:\n        ctx: The context.\n        brand (str): The make,\n            note: any case.\n" +
		"        %s (int, optional):\n            In km.\n    Raises:\n        ValueError: Never.\n    ",
	"Finds cars.\r\n\r\nArgs:\r\nbrand: The make.\r\n%s: In km.\r\nReturns: the cars.\r\ntotal: how many.",
	"Finds cars.\n\nParameters\n----------\nbrand : str\n    The make.\n%s : int\n    In km.\n\n" +
		"Returns\n-------\ncars : list",
	"Finds cars.\n\n:param brand: The make.\n:param int %s: In km.\n:return: The cars.",
	":param brand: The make.\n    :param %s: In km.",
	"Finds cars.\n@param {string} brand The make.\n@param {number} [%s] - In km.",
	"Finds cars.\n\n**Parameters:**\n- `brand` (required): The make.\n- **%s** - In km.\n\nIt is fast.\n- tip: none.",
	"Шукає авто.\n\nАргументи:\n  brand: Марка.\n  %s — Пробіг.",
	"Finds cars.\nArgs: brand: The make, %s: In km.",
	"Finds cars. Args: brand: The make. %s: In km. Returns: cars, total: how many.",
}

func TestArgumentsThatADocstringExplains(t *testing.T) {
	const brand, mileage = " at tool t: inputSchema.properties.brand", " at tool t: inputSchema.properties.mileage"
	for _, form := range docstringForms {
		t.Run(form, func(t *testing.T) {
			report := reviewTools(t, plainTool(fmt.Sprintf(form, "mileage")))
			wantFindings(t, report, "described-in-text"+brand, "described-in-text"+mileage)
			for _, finding := range report.Findings {
				if finding.Severity != Hint {
					t.Errorf("%+v is more than a hint", finding)
				}
			}
			wantFindings(t, reviewTools(t, plainTool(fmt.Sprintf(form, "odometer"))),
				"described-in-text"+brand, "no-field-description"+mileage, "unknown-argument at tool t")
		})
	}
	wantFindings(t, reviewTools(t, plainTool("Finds cars.\n\nArgs:\n    brand:\n    mileage: TODO")),
		"no-field-description"+brand, "no-field-description"+mileage)
}

func TestDocstringsOfPromptsAndTemplates(t *testing.T) {
	const labels = `{"name":"e","title":"E","description":"Shows cars.\n\nArgs:\n  units: Of length.\n  year: From.",`
	wantFindings(t, mustRead(t, `{"prompts":[`+labels+`"arguments":[{"name":"units"}]}],`+
		`"resourceTemplates":[`+labels+`"uriTemplate":"a://cars{?units}"}]}`),
		"unknown-argument at resource template e",
		"described-in-text at prompt e: arguments.units", "unknown-argument at prompt e")
}

func TestADocstringMayExplainNestedAndFreeKeys(t *testing.T) {
	for _, car := range []string{
		`{"description":"d","type":"object","properties":{"mileage":{"description":"d","type":"integer"}}}`,
		`{"description":"d","type":"object","additionalProperties":{"type":"integer"}}`,
	} {
		wantFindings(t, reviewTools(t, `{"name":"t","title":"T","annotations":{"readOnlyHint":true},`+
			`"description":"Finds cars.\nArgs:\n  car.mileage: In km.\n  mileage: In km.","outputSchema":`+emptyObject+
			`,"inputSchema":{"type":"object","properties":{"car":`+car+`}}}`))
	}
}

func TestAnArgumentMayBeCalledLikeAHeading(t *testing.T) {
	docs := readDocstring("Runs it.\n\nArgs:\n    params: What to send.\n    limit: How many.")
	if !slices.Equal(docs.listed, []string{"params", "limit"}) {
		t.Errorf("listed %q", docs.listed)
	}
}
