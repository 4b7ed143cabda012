package toolkit

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
)

// Prompt declares a prompt of one user message.
type Prompt struct {
	Name, Title, Description string
	Toolset                  Toolset
	Arguments                []PromptArgument
	// Write gets the arguments trimmed, and without filler.
	Write func(ctx context.Context, caller models.Caller, arguments map[string]string) (string, error)
}

// PromptArgument declares an optional argument of a prompt.
type PromptArgument struct {
	Name, Title, Description string
	Complete                 Completer
}

func (k *Kit) bindPrompt(prompt Prompt) (*mcp.Prompt, mcp.PromptHandler) {
	listed := &mcp.Prompt{Name: prompt.Name, Title: prompt.Title, Description: k.Prune(prompt.Description)}
	for _, argument := range prompt.Arguments {
		listed.Arguments = append(listed.Arguments, &mcp.PromptArgument{Name: argument.Name, Title: argument.Title, Description: argument.Description})
	}
	if k.Mode.HTTP {
		listed.Arguments = append(listed.Arguments, &mcp.PromptArgument{Name: sessionArgument, Title: "Session", Description: sessionDescription})
	}
	input := &schema{}
	for _, argument := range listed.Arguments {
		input.Properties = append(input.Properties, &schema{name: argument.Name, Type: "string"})
	}
	return listed, func(ctx context.Context, request *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		given, err := input.mendStrings(request.Params.Arguments)
		if err != nil {
			return nil, k.protocolError(err)
		}
		caller := k.Identify(request.Extra, given[sessionArgument])
		text, err := prompt.Write(ctx, caller, given)
		if err != nil {
			return nil, k.protocolError(err)
		}
		k.Log.InfoContext(ctx, "prompt", "prompt", prompt.Name, "account", caller.Account)
		return &mcp.GetPromptResult{Description: prompt.Title, Messages: []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: text}}}}, nil
	}
}

// mendStrings is mend for the arguments of a prompt.
func (s *schema) mendStrings(given map[string]string) (map[string]string, error) {
	raw, _ := json.Marshal(given) // strings always encode
	mended, err := s.mend(raw, "")
	texts := map[string]string{}
	for name, value := range mended {
		texts[name], _ = stringIn(value)
	}
	return texts, err
}

// protocolError is how a resource or a prompt fails: unlike a tool, neither has a result that can hold an error.
func (k *Kit) protocolError(err error) error {
	known := models.AsError(err)
	code := int64(jsonrpc.CodeInvalidParams)
	switch known.Code {
	case models.Internal:
		k.Log.Error("request failed", "error", err)
		code = jsonrpc.CodeInternalError
	case models.Unavailable, models.RateLimited:
		code = jsonrpc.CodeInternalError
	}
	return &jsonrpc.Error{Code: code, Message: k.Prune(known.Message), Data: []byte(`{"code":"` + known.Code + `"}`)}
}
