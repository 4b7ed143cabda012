package inspect

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
)

// resultsInSARIF checks the file against SARIF's schema, and returns a line for each result.
func resultsInSARIF(t *testing.T, report Report, source string) []string {
	t.Helper()
	var out strings.Builder
	if err := report.WriteSARIF(&out, "1.0", source); err != nil {
		t.Fatal(err)
	}
	written, err := sarif.FromString(out.String(), sarif.WithStrictValidation())
	if err != nil {
		t.Fatal(err)
	}
	if err := written.Validate(); err != nil {
		t.Fatal(err)
	}
	var results []string
	for _, result := range written.Runs[0].Results {
		rule, at := written.Runs[0].Tool.Driver.Rules[result.RuleIndex], result.Locations[0].PhysicalLocation
		results = append(results,
			fmt.Sprintf("%s:%d %s %s", *at.ArtifactLocation.URI, *at.Region.StartLine, result.Level, *rule.ID))
	}
	return results
}

func TestSARIF(t *testing.T) {
	t.Chdir(t.TempDir())
	const script = "# get_cars\n@mcp.tool()\ndef get_cars(): ...\n\n@mcp.tool(name='add car')\ndef add(): ...\n"
	if err := os.WriteFile("my server.py", []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	report := reviewTools(t, describedTool("get_cars", "TODO", ""), tool("add car", emptyObject, emptyObject),
		tool("elsewhere", emptyObject, "null"))
	want := []string{
		"my%20server.py:3 warning placeholder",
		"my%20server.py:5 error bad-name",
		"my%20server.py:1 note no-output-schema",
	}
	if diff := cmp.Diff(want, resultsInSARIF(t, report, "./my server.py")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if results := resultsInSARIF(t, Report{}, "none"); results != nil {
		t.Errorf("without findings: %q", results)
	}
}
