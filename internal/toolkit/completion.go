package toolkit

import (
	"context"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
)

// Completer returns the values to choose from. The kit keeps those that have a word which starts with what was typed.
type Completer func(ctx context.Context, caller models.Caller, typed string) []string

// Completers are those of one prompt or resource, by the name of the argument.
type Completers map[string]Completer

// Suggestion is the Completer of one argument, as it is declared: before H, which holds the services, exists.
type Suggestion[H any] struct {
	argument string
	values   func(H, context.Context, models.Caller, string) []string
}

// Suggest declares the values that a host offers while a person types an argument.
func Suggest[H any](argument string, values func(H, context.Context, models.Caller, string) []string) Suggestion[H] {
	return Suggestion[H]{argument, values}
}

// CompletersOf gives the suggestions their services.
func CompletersOf[H any](h H, suggestions []Suggestion[H]) Completers {
	completers := Completers{}
	for _, s := range suggestions {
		completers[s.argument] = func(ctx context.Context, caller models.Caller, typed string) []string {
			return s.values(h, ctx, caller, typed)
		}
	}
	return completers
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
		if resource.URI == ref.URI {
			return resource.Complete[argumentName]
		}
	}
	for _, prompt := range k.Prompts {
		if prompt.Name == ref.Name && k.includes(prompt.Toolset) {
			return prompt.Complete[argumentName]
		}
	}
	return nil
}
