package toolkit

import (
	"context"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
)

// Completer returns the values to choose from. The kit keeps those that have a word which starts with what was typed.
type Completer func(ctx context.Context, caller models.Caller, typed string) []string

// Choices is a Completer for a fixed list.
func Choices(values ...string) Completer {
	return func(context.Context, models.Caller, string) []string { return values }
}

// Complete answers completion/complete for prompts and resource templates.
func (k *Kit) Complete(ctx context.Context, request *mcp.CompleteRequest) (*mcp.CompleteResult, error) {
	values := []string{} // clients throw on null
	if complete := k.completerOf(request.Params.Ref, request.Params.Argument.Name); complete != nil {
		var handle string
		if request.Params.Context != nil {
			handle = request.Params.Context.Arguments[sessionArgument]
		}
		typed := strings.ToLower(strings.TrimSpace(request.Params.Argument.Value))
		for _, value := range complete(ctx, k.Identify(request.Extra, handle), typed) {
			if strings.Contains(" "+strings.ToLower(value), " "+typed) {
				values = append(values, value)
			}
		}
	}
	return &mcp.CompleteResult{Completion: mcp.CompletionResultDetails{Values: values, Total: len(values)}}, nil
}

func (k *Kit) completerOf(ref *mcp.CompleteReference, argumentName string) Completer {
	if ref == nil {
		return nil
	}
	for _, resource := range k.Resources {
		if resource.URI == ref.URI && strings.HasSuffix(resource.URI, "{"+argumentName+"}") {
			return resource.Complete
		}
	}
	for _, prompt := range k.Prompts {
		if prompt.Name == ref.Name && k.includes(prompt.Toolset) {
			return prompt.Complete[argumentName]
		}
	}
	return nil
}
