package surface

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/testkit"
)

// A model reads the list of tools in every conversation, so its size has a budget.

// shipped are the default tools of a release, which share the budgets. Any other is a tool of your own.
const shipped = `
	get_account signin signout signup update_account
	add_car delete_car find_manuals get_brands get_cars get_models update_car
	add_expense delete_expense get_expenses get_fuel_report update_expense
	export_expenses import_expenses attach_file delete_file
	add_cost delete_cost delete_reminder get_cost_report get_costs get_overview get_reminders set_reminder undo update_cost
	join_garage share_garage`

func isShipped(tool *mcp.Tool) bool { return slices.Contains(strings.Fields(shipped), tool.Name) }

// bytesForTheModel counts the names, descriptions and input schemas.
func bytesForTheModel(tools ...*mcp.Tool) int {
	var read []any
	for _, tool := range tools {
		read = append(read, map[string]any{
			"name": tool.Name, "description": tool.Description, "inputSchema": tool.InputSchema,
		})
	}
	return len(must(json.Marshal(read)))
}

// toolsForAToken are what an assistant gets once its user has signed in through the browser.
func toolsForAToken(t *testing.T) []*mcp.Tool {
	server, _ := testkit.NewServer(t, public)
	c := testkit.Connect(t, must(server.ForTokens(false).InProcess(t.Context())), "")
	return must(c.ListTools(t.Context(), nil)).Tools
}

func TestTheShippedToolsFitTheirBudget(t *testing.T) {
	for _, budget := range []struct {
		backend            string
		offered            []*mcp.Tool
		tools, read, whole int
	}{
		{"the local garage", list(t, nil).Tools, 40, 24_000, 105_000},
		{"a server with a public address", toolsForAToken(t), 40, 24_000, 105_000},
		{"hosted QAuto", list(t, remote).Tools, 19, 13_500, 55_000},
	} {
		tools := lists.Filter(budget.offered, isShipped)
		read, whole := bytesForTheModel(tools...), len(must(json.Marshal(mcp.ListToolsResult{Tools: tools})))
		t.Logf("%s has %d tools: %d bytes for the model, and %d in all", budget.backend, len(tools), read, whole)
		if len(tools) > budget.tools {
			t.Errorf("%s may have %d tools. Move one to a toolset that is off there", budget.backend, budget.tools)
		}
		if read > budget.read {
			t.Errorf("on %s the descriptions and input schemas are %d bytes too long. Shorten one, or drop an argument; "+
				"go run ./cmd/qauto-mcp inspect shows each tool's size", budget.backend, read-budget.read)
		}
		if whole > budget.whole {
			t.Errorf("on %s the whole list is %d bytes too long. Most of it is output schemas, so return a smaller struct",
				budget.backend, whole-budget.whole)
		}
	}
}

func TestAToolOfYourOwnIsOfOrdinarySize(t *testing.T) {
	const most = 3_000
	for _, tool := range list(t, nil).Tools {
		if isShipped(tool) {
			continue
		}
		if size := bytesForTheModel(tool); size > most {
			t.Errorf("%s has %d bytes of description and input schema, and may have %d. Shorten it, or make two tools",
				tool.Name, size, most)
		}
		if testkit.Large() { // the project's own checks, so that no tool is released outside the budgets
			t.Errorf("%s is in no budget. To release it, add it to shipped in budget_test.go", tool.Name)
		}
	}
}
