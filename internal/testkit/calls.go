package testkit

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
)

// Reply is a tool's answer.
type Reply struct {
	Status     string          `json:"status"`
	Message    string          `json:"message"`
	Account    string          `json:"account"`
	ChangeID   string          `json:"changeId"`
	CarID      string          `json:"car_id"`
	Code       models.Code     `json:"code"`
	StatusCode int             `json:"status_code"`
	Data       json.RawMessage `json:"data"`
	// Text is the whole of it.
	Text string `json:"-"`

	t testing.TB
}

// Try calls a tool. Its error is the protocol's; a tool that fails gives a Reply. Any goroutine may use it.
func (c *Client) Try(ctx context.Context, tool string, args any) (Reply, error) {
	c.t.Helper()
	schema := c.schemas()[tool]
	params := &mcp.CallToolParams{Name: tool, Arguments: args}
	if c.OnProgress != nil {
		params.SetProgressToken(tool)
	}
	result, err := c.CallTool(ctx, params)
	if err != nil {
		return Reply{}, err
	}
	text := result.Content[0].(*mcp.TextContent).Text
	reply := Convert[Reply](c.t, json.RawMessage(text))
	reply.Text, reply.t = text, c.t

	structured := Convert[any](c.t, result.StructuredContent) // the client has its numbers as json.Number
	if diff := cmp.Diff(structured, Convert[any](c.t, json.RawMessage(text))); diff != "" || len(result.Content) != 1 {
		c.t.Errorf("%s: the text is not the structured content:\n%s", tool, diff)
	}
	if schema != nil {
		if err := schema.Validate(structured); err != nil {
			c.t.Errorf("%s: %s does not fit the output schema: %v", tool, text, err)
		}
	}
	failed := reply.Status == "error"
	if failed != result.IsError || failed != (reply.Code != "") || reply.Code == models.Internal ||
		reply.Message == "" || strings.Contains(reply.Message, "%!") || strings.Contains(text, Password) {
		c.t.Errorf("%s: no reply may look like this (isError %t): %s", tool, result.IsError, text)
	}
	return reply, nil
}

// Call calls a tool, which may fail.
func (c *Client) Call(tool string, args any) Reply {
	c.t.Helper()
	reply, err := c.Try(context.Background(), tool, args)
	if err != nil {
		c.t.Fatalf("%s: %v", tool, err)
	}
	return reply
}

// Want calls a tool, and requires an outcome (a status or an error code) and a message that Mentions these facts.
func (c *Client) Want(outcome any, tool string, args any, facts ...string) Reply {
	c.t.Helper()
	reply := c.Call(tool, args)
	if outcome != reply.Status && outcome != reply.Code {
		c.t.Fatalf("%s %v: want %s, got %s", tool, args, outcome, reply.Text)
	}
	Mentions(c.t, reply.Message, facts...)
	return reply
}

// SignUp makes a test account.
func (c *Client) SignUp(email string) Reply {
	c.t.Helper()
	return c.Want("ok", "signup", Args{"name": "Test", "lastName": "Driver", "email": email, "password": Password})
}

// Cars returns the garage.
func (c *Client) Cars() []models.Car {
	c.t.Helper()
	return Convert[[]models.Car](c.t, c.Want("ok", "get_cars", nil).Data)
}

// Page is the data of get_expenses.
type Page struct {
	Total    int
	Expenses []models.Expense
}

// Fills returns every fill of a car, or of all cars, newest first.
func (c *Client) Fills(car string) (fills []models.Expense) {
	c.t.Helper()
	for {
		page := Convert[Page](c.t, c.Want("ok", "get_expenses", Args{"car": car, "limit": 500, "offset": len(fills)}).Data)
		if fills = append(fills, page.Expenses...); len(fills) >= page.Total {
			return fills
		}
	}
}

// Convert reads a value, such as a reply's Data, as another type, by way of JSON.
func Convert[T any](t testing.TB, value any) (converted T) {
	t.Helper()
	encoded, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(encoded, &converted)
	}
	if err != nil {
		t.Errorf("%s is not a %T: %v", encoded, converted, err)
	}
	return converted
}

// Undo takes back the change of a reply, and requires an outcome as Want does.
func (c *Client) Undo(outcome any, of Reply, facts ...string) Reply {
	c.t.Helper()
	return c.Want(outcome, "undo", Args{"changeId": of.ChangeID, "apply": true}, facts...)
}
