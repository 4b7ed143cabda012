package main

import (
	"context"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func describeTyped(server *mcp.Server, g *garage) {
	type input struct {
		CarBrandID int `json:"carBrandId" jsonschema:"The brand's id."`
		CarModelID int `json:"carModelId" jsonschema:"The id of one of that brand's models."`
		Mileage    int `json:"mileage,omitempty" jsonschema:"The odometer in km."`
	}
	takes := schemaOf[input]()
	takes.Properties["carBrandId"].Minimum = new(1.0)
	takes.Properties["carModelId"].Minimum = new(1.0)
	mileage := takes.Properties["mileage"]
	mileage.Minimum, mileage.Maximum, mileage.Default = new(0.0), new(999_999.0), []byte("0")

	type result struct {
		Status  string `json:"status" jsonschema:"The outcome."`
		CarID   string `json:"car_id,omitempty" jsonschema:"The car's id. An error has none."`
		Message string `json:"message" jsonschema:"What happened, or what to change."`
	}
	gives := schemaOf[result]()
	gives.Properties["status"].Enum = []any{"added", "already_exists", "error"}

	mcp.AddTool(server, &mcp.Tool{
		Name:         "add_car",
		Title:        "Add car to garage",
		Description:  "Put a car into the user's garage. Take both ids from qauto://cars/catalog.",
		InputSchema:  takes,
		OutputSchema: gives,
		Annotations:  &mcp.ToolAnnotations{DestructiveHint: new(false), IdempotentHint: true},
	}, func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, result, error) {
		id, existed, err := g.add(car{in.CarBrandID, in.CarModelID, in.Mileage})
		reply := result{Status: "added", CarID: id, Message: "Added the car."}
		if existed {
			reply = result{Status: "already_exists", CarID: id, Message: "The garage already has it."}
		}
		if err != nil {
			reply = result{Status: "error", Message: err.Error()}
		}
		return nil, reply, nil
	})
}

// schemaOf makes a schema from a struct, as the SDK does when a tool gives none.
func schemaOf[T any]() *jsonschema.Schema {
	schema, err := jsonschema.For[T](nil)
	if err != nil {
		panic(err)
	}
	return schema
}
