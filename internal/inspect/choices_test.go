package inspect

import (
	"fmt"
	"testing"
)

func TestChoicesInProse(t *testing.T) {
	for _, test := range []struct {
		name, description string
		want              Severity
	}{
		{"f", "One of: petrol, diesel, gas. Any other is refused.", Warning},
		{"f", "The order. Valid values are 'asc' and 'desc'.", Warning},
		{"f", "Allowed values:\n- km\n- mi", Warning},
		{"f", "Одне з: бензин, дизель або газ", Warning},
		{"f", "Must be 'km' or 'mi', in lower case.", Hint},
		{"f", "One of usd, eur (default usd)", Warning},
		{"f", "Must be red, green or blue.", Hint},
		{"f", "Body (sedan, hatchback, suv)", Hint},
		{"f", "asc|desc", Hint},
		{"f", "What it burns: petrol, diesel or gas.", Hint},
		{"f", "'basic' for a quick look, 'deep' for all of it.", Hint},
		{"units", "Either km or miles.", Hint},
		{"units", "Одиниці: км або милі", Hint},
		{"output_format", "How to write it (json, yaml).", Hint},
		{"f", "Workshop or seller.", ""},
		{"f", "The car: id, plate or name.", ""},
		{"f", "Must be unique and short.", ""},
		{"f", "One of the cars in the garage.", ""},
		{"f", "A brand, such as 'BMW' or 'Audi'.", ""},
		{"f", "Give either manifest or filename.", ""},
		{"format", "Format, optional.", ""},
	} {
		for _, shape := range []string{
			`"type":"string"`, `"type":"array","items":{"type":"string"}`, `"anyOf":[{"type":"string"},{"type":"null"}]`,
		} {
			for _, schema := range atEveryDepth(test.name, fmt.Sprintf(`{"description":%q,%s}`, test.description, shape)) {
				var got Severity
				for _, finding := range reviewTools(t, tool("t", schema, schema)).Findings {
					got += finding.Severity
				}
				if got != test.want {
					t.Fatalf("%s: got %q, want %q", schema, got, test.want)
				}
			}
		}
	}
	const listed = `{"type":"object","properties":{"f":{"description":"One of: a, b.","type":"string","enum":["a","b"]}}}`
	wantFindings(t, reviewTools(t, tool("t", listed, emptyObject)))
}
