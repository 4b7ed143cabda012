// Package prompts has ready requests, which a person picks from the host's menu.
package prompts

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// AddCars registers the prompt about the garage.
func AddCars(server *mcp.Server) {
	server.AddPrompt(analyzeCarsPrompt, analyzeCars)
}

var analyzeCarsPrompt = &mcp.Prompt{
	Name:        "analyze_cars",
	Title:       "Analyze cars",
	Description: "A table of your cars, highest mileage first, and what stands out in it.",
	Arguments: []*mcp.PromptArgument{
		{Name: "max_mileage", Title: "Maximum mileage", Description: "Leave out the cars that have gone further."},
	},
}

func analyzeCars(_ context.Context, request *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
	text := "Call get_cars. Show my cars in a table of brand, model and mileage, highest mileage first. " +
		"Then say in two sentences what stands out."
	if typed := request.Params.Arguments["max_mileage"]; typed != "" { // a prompt's arguments are always text
		limit, err := strconv.ParseUint(typed, 10, 0)
		if err != nil {
			return nil, errors.New("max_mileage must be a whole number, such as 50000")
		}
		text += fmt.Sprintf(" Leave out the cars with a mileage over %d.", limit)
	}
	message := &mcp.PromptMessage{Role: "user", Content: &mcp.TextContent{Text: text}}
	return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{message}}, nil
}
