package toolkit

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
)

// PromptSpec declares a prompt of one user message.
type PromptSpec struct {
	Name, Title, Description string
	Toolset                  models.Toolset
}

// Prompt is a declaration with the function that writes the message.
type Prompt struct {
	PromptSpec
	Complete Completers

	in    reflect.Type
	write handler[json.RawMessage, string]
}

// NewPrompt joins a declaration to its function. In has the arguments, as for a tool, and a title tag for each.
func NewPrompt[In any](spec PromptSpec, write func(context.Context, models.Caller, In) (string, error)) Prompt {
	return Prompt{PromptSpec: spec, in: reflect.TypeFor[In](), write: decoding(write)}
}

func (k *Kit) bindPrompt(prompt Prompt) (*mcp.Prompt, mcp.PromptHandler) {
	in := newInput(prompt.in, k.Mode)
	listed := &mcp.Prompt{Name: prompt.Name, Title: prompt.Title, Description: k.Describe(prompt.Description)}
	for _, p := range in.parameters {
		listed.Arguments = append(listed.Arguments, &mcp.PromptArgument{
			Name: p.name, Title: p.field.Tag.Get("title"), Description: p.schema.Description,
			Required: slices.Contains(in.schema.Required, p.name),
		})
	}
	return listed, func(ctx context.Context, request *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		raw, _ := json.Marshal(request.Params.Arguments) // strings always encode
		args, err := in.read(raw)
		if err != nil {
			return nil, k.protocolError(err)
		}
		// Claude Code splits what the user typed at spaces, so the second word of "BMW X5" arrives as the session.
		if !strings.HasPrefix(args.handle(), models.HandlePrefix) {
			delete(args.values, sessionArgument)
		}
		caller := k.callerOf(ctx, request.Extra, args)
		text, err := prompt.write(ctx, caller, args.encode())
		if err != nil {
			return nil, k.protocolError(err)
		}
		k.Log.InfoContext(ctx, "prompt", "prompt", prompt.Name, "account", caller.Account)
		message := &mcp.PromptMessage{Role: "user", Content: &mcp.TextContent{Text: text + ignoredNote(args.unknown)}}
		return &mcp.GetPromptResult{Description: prompt.Title, Messages: []*mcp.PromptMessage{message}}, nil
	}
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
	data := []byte(`{"code":"` + known.Code + `"}`)
	return &jsonrpc.Error{Code: code, Message: known.Message + k.usable(known.Advice), Data: data}
}
