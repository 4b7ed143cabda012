// Package prompts has ready requests, which a person picks from the host's menu.
package prompts

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// AddCars registers the prompt about the garage.
func AddCars(server *mcp.Server) {
	server.AddPrompt(&mcp.Prompt{
		Name:        "analyze_cars",
		Title:       "Analyze cars",
		Description: "A table of your cars, highest mileage first, and what stands out in it.",
	}, analyzeCars)
}

func analyzeCars(context.Context, *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
	text := &mcp.TextContent{Text: "Call get_cars. Show my cars in a table of brand, model and mileage, " +
		"highest mileage first. Then say in two sentences what stands out."}
	return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{{Role: "user", Content: text}}}, nil
}
