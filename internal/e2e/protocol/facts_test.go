package protocol

import (
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func TestOnlyACallThatAsksGetsTheFactsOfItsReply(t *testing.T) {
	t.Parallel()
	c := testkit.InProcess(t, nil)
	c.Want("added", "add_car", map[string]any{"brand": "Audi", "model": "TT", "mileage": 1000})
	factsOf := func(meta mcp.Meta) []models.Fact {
		typo := map[string]any{"mileage": 91_000, "liters": 40, "totalCost": 70}
		result, err := c.CallTool(t.Context(), &mcp.CallToolParams{Name: "add_expense", Arguments: typo, Meta: meta})
		if err != nil {
			t.Fatal(err)
		}
		return testkit.Convert[[]models.Fact](t, result.Meta[models.FactsKey])
	}
	testkit.Equal(t, factsOf(nil), nil)
	jump := map[string]any{"Reading": 91_000.0, "From": 1000.0, "FromFill": false}
	testkit.Equal(t, factsOf(mcp.Meta{models.FactsKey: true}), []models.Fact{{Kind: "Jump", Of: jump}})
}
