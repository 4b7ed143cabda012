// Package surface guards what a model sees and what programs are written against.
package surface

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/inspect"
	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite testdata/*.json and the generated pages of docs")

// listing is everything that a server says about itself.
type listing struct {
	Instructions string                  `json:"instructions"`
	Tools        []*mcp.Tool             `json:"tools"`
	Resources    []*mcp.Resource         `json:"resources"`
	Templates    []*mcp.ResourceTemplate `json:"resourceTemplates"`
	Prompts      []*mcp.Prompt           `json:"prompts"`
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func list(t *testing.T, settings testkit.Settings) listing {
	c, ctx := testkit.InProcess(t, settings), t.Context()
	return listing{
		c.InitializeResult().Instructions, must(c.ListTools(ctx, nil)).Tools, must(c.ListResources(ctx, nil)).Resources,
		must(c.ListResourceTemplates(ctx, nil)).ResourceTemplates, must(c.ListPrompts(ctx, nil)).Prompts,
	}
}

func (l listing) toolNames() (names []string) {
	for _, tool := range l.Tools {
		names = append(names, tool.Name)
	}
	return names
}

func compare(t *testing.T, path string, got []byte) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, got, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want := bytes.ReplaceAll(must(os.ReadFile(path)), []byte("\r\n"), []byte("\n")); !bytes.Equal(got, want) {
		testkit.Equal(t, string(got), string(want))
		t.Errorf("%s is out of date. If the change is meant, run: go test ./internal/e2e/surface -update", path)
	}
}

var (
	everything = testkit.Settings{"MCP_TOOLSETS": "all"}
	readOnly   = everything.With(testkit.Settings{"MCP_READ_ONLY": "true"})
	remote     = testkit.Settings{"QAUTO_BASE_URL": "http://127.0.0.1:1/api"}
	overHTTP   = testkit.Settings{"MCP_TRANSPORT": "http"}
	public     = overHTTP.With(testkit.Settings{
		"MCP_PUBLIC_URL": "https://garage.example.com", "MCP_SECRET": strings.Repeat("5e", 32),
	})
)

// A program written against a release must keep working: in these files, only add.
func TestGoldenSurface(t *testing.T) {
	compare(t, "testdata/stdio.json", append(must(json.MarshalIndent(list(t, everything), "", " ")), '\n'))

	compare(t, "testdata/http.json", append(must(json.MarshalIndent(onlyOverHTTP(t), "", " ")), '\n'))

	// Without the logbook, some tools take fewer arguments.
	inputs := map[string]any{}
	for _, tool := range list(t, remote).Tools {
		inputs[tool.Name] = map[string]any{"description": tool.Description, "inputSchema": tool.InputSchema}
	}
	compare(t, "testdata/remote.json", append(must(json.MarshalIndent(inputs, "", " ")), '\n'))
}

func isOnlyOverHTTP(tool *mcp.Tool) bool {
	return tool.Name == "share_garage" || tool.Name == "join_garage"
}

// onlyOverHTTP returns the tools that stdio lacks.
func onlyOverHTTP(t *testing.T) []*mcp.Tool {
	return lists.Filter(list(t, overHTTP).Tools, isOnlyOverHTTP)
}

func TestWhatDiffersOverHTTP(t *testing.T) {
	stdio, http := list(t, everything), list(t, everything.With(overHTTP))
	http.Tools = slices.DeleteFunc(http.Tools, isOnlyOverHTTP)
	testkit.Equal(t, http.toolNames(), stdio.toolNames())
	for i, tool := range http.Tools {
		want := append(fieldNames(t, stdio.Tools[i].InputSchema), "session")
		if tool.Name != "call_api" { // its path is no file
			want = slices.DeleteFunc(want, func(name string) bool { return name == "path" })
		}
		slices.Sort(want)
		testkit.Equal(t, fieldNames(t, tool.InputSchema), want)
	}
	for _, prompt := range http.Prompts {
		testkit.Equal(t, prompt.Arguments[len(prompt.Arguments)-1].Name, "session")
	}
}

func eachMode(t *testing.T, check func(*testing.T, testkit.Settings)) {
	for _, toolsets := range append(models.Toolset("").Choices(), "", "all", "cars,files") {
		for _, more := range []testkit.Settings{nil, overHTTP, {"MCP_READ_ONLY": "true"}} {
			settings := more.With(testkit.Settings{"MCP_TOOLSETS": toolsets})
			t.Run(fmt.Sprint(settings), func(t *testing.T) {
				t.Parallel()
				check(t, settings)
			})
		}
	}
}

func TestInspectFindsNothing(t *testing.T) {
	eachMode(t, func(t *testing.T, settings testkit.Settings) {
		server, _ := testkit.NewServer(t, settings)
		target := inspect.Connected{Transport: must(server.InProcess(t.Context()))}
		findings := must(inspect.Inspect(t.Context(), target)).Findings
		if settings["MCP_TOOLSETS"] == "all" { // nobody needs every toolset at once, and configuration.md says so
			findings = lists.Filter(findings, func(f inspect.Finding) bool { return f.Rule != "too-many-tools" })
		}
		if len(findings) > 0 {
			t.Errorf("%+v", findings)
		}
	})
}

func TestWhateverIsNamedExistsInThatMode(t *testing.T) {
	named := regexp.MustCompile(`\b(sign(in|up|out)|undo|` +
		`(get|set|add|update|delete|find|import|export|seed|clear|call|share|join|analyze|review)_[a-z_]+)\b|\w+://[\w/-]+`)
	eachMode(t, func(t *testing.T, settings testkit.Settings) {
		offered := list(t, settings)
		exists := append(offered.toolNames(), "qauto://cars/brands/", "qauto://files/")
		for _, prompt := range offered.Prompts {
			exists = append(exists, prompt.Name)
		}
		for _, resource := range offered.Resources {
			exists = append(exists, resource.URI)
		}
		texts := string(must(json.Marshal(offered)))

		// These calls fail on an empty garage, or with nobody signed in, and failures give the most advice.
		for _, fallback := range []string{"on", "off"} {
			c := testkit.InProcess(t, settings.With(testkit.Settings{"MCP_FALLBACK_ACCOUNT": fallback}))
			for _, tool := range offered.toolNames() {
				arguments := testkit.Args{
					"car": "x", "expenseId": 1, "mileage": 1, "liters": 1, "totalCost": 1, "confirmEmail": "x",
				}
				texts += "\n" + c.Call(tool, arguments).Message
			}
		}
		for _, name := range named.FindAllString(strings.ReplaceAll(texts, `\n`, " "), -1) {
			if !slices.Contains(exists, name) {
				t.Errorf("%s is named but not offered", name)
			}
		}
	})
}

// The golden file shows which tools each toolset has, and which of them read-only mode leaves.
func TestGoldenModes(t *testing.T) {
	modes := map[string][]string{"read-only": list(t, readOnly).toolNames()}
	for _, toolset := range models.Toolset("").Choices() {
		modes[toolset] = list(t, testkit.Settings{"MCP_TOOLSETS": toolset}).toolNames()
	}
	compare(t, "testdata/modes.json", append(must(json.MarshalIndent(modes, "", " ")), '\n'))

	both := slices.Sorted(slices.Values(slices.Concat(modes["files"], modes["qa"])))
	testkit.Equal(t, list(t, testkit.Settings{"MCP_TOOLSETS": " Files , qa"}).toolNames(), both)
}

func TestAToolThatIsNotListedCannotBeCalled(t *testing.T) {
	if reply, err := testkit.InProcess(t, readOnly).Try(t.Context(), "add_car", testkit.Args{"model": "TT"}); err == nil {
		t.Errorf("add_car is callable: %s", reply.Text)
	}
}

func TestEveryTextArgumentStatesItsLength(t *testing.T) {
	for _, settings := range []testkit.Settings{everything, everything.With(overHTTP)} {
		for _, tool := range list(t, settings).Tools {
			for name, property := range testkit.Convert[jsonschema.Schema](t, tool.InputSchema).Properties {
				isText := property.Type == "string" && property.Enum == nil && property.Format == ""
				if isDocument := models.IsOneOf(name, "text body content"); isText && !isDocument && property.MaxLength == nil {
					t.Errorf("%s of %s has no maxLength", name, tool.Name)
				}
			}
		}
	}
}

func TestOnlyARemoteBackendIsAnOpenWorld(t *testing.T) {
	for url, open := range map[string]bool{"": false, "http://127.0.0.1:1/api": true} {
		for _, tool := range list(t, everything.With(testkit.Settings{"QAUTO_BASE_URL": url})).Tools {
			testkit.Equal(t, *tool.Annotations.OpenWorldHint, open)
		}
	}
}
