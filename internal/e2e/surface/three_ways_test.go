package surface

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"text/template"

	"github.com/tidwall/gjson"

	"qauto-mcp/internal/testkit"
)

// way is what the lesson shows of one way to describe add_car. All of it comes from the example, or from running it.
type way struct {
	Name, Code, Listed, Findings string
	// Described and Limited count the arguments whose own schema has a description, and a minimum.
	Bytes, Described, Limited, ResultFields, Warnings, Hints int64
}

func TestTheLessonShowsWhatItsExampleGives(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	if printed, err := exec.Command("go", "build", "-o", folder, root+"examples/three-ways").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	var ways []way
	for _, name := range []string{"long", "plain", "typed"} {
		run := func(args ...string) (string, error) {
			args = append(args, "--", filepath.Join(folder, "three-ways"), name)
			printed, err := testkit.Command(t, nil, args...).Output()
			return string(printed), err
		}
		ways = append(ways, wayOf(name, must(run("inspect", "--json")), must(run("inspect", "--findings"))))

		// The pages say that the three do the same work.
		testkit.Contains(t, must(run("call", "add_car", "carBrandId=1", "carModelId=1")), "Added")
		refusal, _ := run("call", "add_car", "carBrandId=1", "carModelId=8")
		testkit.Contains(t, refusal, "has no model 8")
	}

	pages := template.Must(template.ParseGlob("testdata/three-ways*.md"))
	for _, name := range []string{"three-ways.md", "three-ways.uk.md"} {
		var page strings.Builder
		if err := pages.ExecuteTemplate(&page, name, ways); err != nil {
			t.Fatal(err)
		}
		compare(t, root+"docs/"+name, []byte(strings.ReplaceAll(page.String(), "\r\n", "\n")))
	}
}

func wayOf(name, report, findings string) way {
	body := regexp.MustCompile(`(?sm)^func describe[^\n]*\n(.*?)\n}$`)
	code := body.FindStringSubmatch(readPage("examples/three-ways/" + name + ".go"))[1]
	_, findings, _ = strings.Cut(findings, "\n\n") // the first line only names the server
	tool := gjson.Get(report, "tools.entries.0.definition")
	count := func(in gjson.Result, path string) int64 { return in.Get(path + "|#").Int() }
	return way{
		Name:         name,
		Code:         regexp.MustCompile(`(?m)^\t`).ReplaceAllString(code, ""),
		Listed:       readable(tool),
		Findings:     strings.TrimSpace(findings),
		Bytes:        gjson.Get(report, "tools.bytes").Int(),
		Described:    count(tool, "inputSchema.properties.@values.#.description"),
		Limited:      count(tool, "inputSchema.properties.@values.#.minimum"),
		ResultFields: count(tool, "outputSchema.properties.@keys"),
		Warnings:     count(gjson.Parse(report), `findings.#(severity=="warning")#`),
		Hints:        count(gjson.Parse(report), `findings.#(severity=="hint")#`),
	}
}

// readable writes a tool with its name first, and with each innermost object or list on one line.
func readable(tool gjson.Result) string {
	var text bytes.Buffer
	ordered := tool.Get("{name,title,description,inputSchema,outputSchema,annotations}").Raw
	if err := json.Indent(&text, []byte(ordered), "", "  "); err != nil {
		panic(err)
	}
	innermost := regexp.MustCompile(`\{[^{}]*\}|\[[^{}\]]*\]`)
	return innermost.ReplaceAllStringFunc(text.String(), func(part string) string {
		return strings.Join(strings.Fields(part), " ")
	})
}
