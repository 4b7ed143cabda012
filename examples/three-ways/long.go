package main

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func describeLong(server *mcp.Server, g *garage) {
	type input struct {
		CarBrandID int `json:"carBrandId"`
		CarModelID int `json:"carModelId"`
		Mileage    int `json:"mileage,omitempty"`
	}
	mcp.AddTool(server, &mcp.Tool{
		Name: "add_car",
		Description: `Put a car into the user's garage. Take both ids from qauto://cars/catalog.

Args:
    carBrandId: The brand's id, from 1 up.
    carModelId: The id of one of that brand's models.
    mileage: The odometer in km, up to 999999. It is 0 if left out.

Returns:
    A sentence with the car's id, or with what went wrong.`,
	}, func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
		return g.addAndTell(car{in.CarBrandID, in.CarModelID, in.Mileage})
	})
}
