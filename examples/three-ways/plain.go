package main

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func describePlain(server *mcp.Server, g *garage) {
	type input struct {
		CarBrandID int `json:"carBrandId"`
		CarModelID int `json:"carModelId"`
		Mileage    int `json:"mileage,omitempty"` // in km; the model never sees this comment
	}
	mcp.AddTool(server, &mcp.Tool{
		Name:        "add_car",
		Title:       "Add car to garage",
		Description: "Put a car into the user's garage. Take both ids from qauto://cars/catalog.",
	}, func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
		return g.addAndTell(car{in.CarBrandID, in.CarModelID, in.Mileage})
	})
}
