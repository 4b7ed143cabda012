package surface

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
	"qauto-mcp/internal/words"
)

const root = "../../../"

func fieldNames(t *testing.T, schema any) []string {
	return slices.Sorted(maps.Keys(testkit.Convert[jsonschema.Schema](t, schema).Properties))
}

func TestToolsPageMatchesTheDeclarations(t *testing.T) {
	all := list(t, everything)
	var page strings.Builder
	page.Write(must(os.ReadFile("testdata/tools_intro.md")))
	for _, toolset := range models.Toolset("").Choices() {
		fmt.Fprintf(&page, "\n## Toolset `%s`\n", toolset)
		for _, tool := range list(t, testkit.Settings{"MCP_TOOLSETS": toolset}).toolNames() {
			writeTool(t, &page, all.Tools[slices.Index(all.toolNames(), tool)])
		}
	}
	page.WriteString("\n## Toolset `logbook`, only over HTTP\n")
	for _, tool := range onlyOverHTTP(t) {
		writeTool(t, &page, tool)
	}
	page.WriteString("\n## Resources\n\n| URI | Name | |\n|---|---|---|\n")
	for _, resource := range all.Resources {
		fmt.Fprintf(&page, "| `%s` | `%s` | %s |\n", resource.URI, resource.Name, resource.Description)
	}
	for _, template := range all.Templates {
		fmt.Fprintf(&page, "| `%s` | `%s` | %s |\n", template.URITemplate, template.Name, template.Description)
	}
	page.WriteString("\n## Prompts\n")
	for _, prompt := range all.Prompts {
		fmt.Fprintf(&page, "\n### `%s`\n\n%s\n\n", prompt.Name, prompt.Description)
		for _, argument := range prompt.Arguments {
			fmt.Fprintf(&page, "- `%s`: %s\n", argument.Name, argument.Description)
		}
	}
	compare(t, root+"docs/tools.md", []byte(strings.ReplaceAll(page.String(), "\r\n", "\n")))
}

func writeTool(t *testing.T, page *strings.Builder, tool *mcp.Tool) {
	input := testkit.Convert[jsonschema.Schema](t, tool.InputSchema)
	output := testkit.Convert[jsonschema.Schema](t, tool.OutputSchema)
	fmt.Fprintf(page, "\n### `%s`\n\n%s\n\n", tool.Name, tool.Description)
	if len(input.Properties) > 0 {
		page.WriteString("| Argument | Value | |\n|---|---|---|\n")
		for _, name := range fieldNames(t, input) {
			value := describeValue(input.Properties[name])
			if slices.Contains(input.Required, name) {
				value += "; **required**"
			}
			fmt.Fprintf(page, "| `%s` | %s | %s |\n", name, value, input.Properties[name].Description)
		}
		page.WriteString("\n")
	}
	fmt.Fprintf(page, "Status: %s.", words.List(output.Properties["status"].Enum, quoted))
	if data := output.Properties["data"]; data != nil {
		fmt.Fprintf(page, " Data: `%s`", shape(data))
	}
	page.WriteString("\n")
}

func quoted(value any) string { return fmt.Sprintf("`%v`", value) }

func describeValue(schema *jsonschema.Schema) string {
	value := cmp.Or(words.List(schema.Enum, quoted), schema.Format, schema.Type)
	switch {
	case schema.Maximum != nil:
		value += fmt.Sprintf(" %s", models.Range{Min: *schema.Minimum, Max: *schema.Maximum})
	case schema.Minimum != nil:
		value += fmt.Sprintf(", %s", models.AtLeast(*schema.Minimum))
	case schema.MinLength != nil:
		value += fmt.Sprintf(" of %d to %d characters", *schema.MinLength, *schema.MaxLength)
	case schema.MaxLength != nil && *schema.MaxLength != models.MaxTextLength:
		value += fmt.Sprintf(" of at most %d characters", *schema.MaxLength)
	}
	if schema.Default != nil {
		value += fmt.Sprintf("; default `%s`", schema.Default)
	}
	return value
}

// shape writes a schema as its field names; one that may be absent has a question mark.
func shape(schema *jsonschema.Schema) string {
	if schema.Items != nil {
		return "[" + shape(schema.Items) + "]"
	}
	if schema.Properties == nil {
		return ""
	}
	optional := slices.DeleteFunc(slices.Sorted(maps.Keys(schema.Properties)), func(name string) bool {
		return slices.Contains(schema.Required, name)
	})
	return "{" + words.List(slices.Concat(schema.Required, optional), func(name string) string {
		inner := shape(schema.Properties[name])
		if slices.Contains(optional, name) {
			name += "?"
		}
		return strings.TrimSuffix(name+": "+inner, ": ")
	}) + "}"
}

func TestEverySettingIsDocumented(t *testing.T) {
	var inExample []string
	example := string(must(os.ReadFile(root + ".env.example")))
	for _, match := range regexp.MustCompile(`(?m)^#?([A-Z_]+)=`).FindAllStringSubmatch(example, -1) {
		inExample = append(inExample, match[1])
	}
	testkit.Equal(t, inExample, config.Names())
	for _, name := range config.Names() {
		testkit.Contains(t, string(must(os.ReadFile(root+"docs/configuration.md"))), "`"+name+"`")
	}
}
