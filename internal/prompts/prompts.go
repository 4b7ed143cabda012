// Package prompts declares the MCP prompts.
// Each fetches its data and does the arithmetic, so the model only has to present it.
package prompts

import (
	"context"
	"embed"
	"encoding/json"
	"strings"
	"text/template"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/toolkit"
)

// handlers gives the prompts' functions their services.
type handlers struct{ garage *garage.Garage }

// declared has an entry for each call of declare. It is complete before main starts.
var declared []func(handlers) toolkit.Prompt

// declare is this package's @mcp.prompt. The function returns the text of the user's message.
func declare[In any](
	write func(handlers, context.Context, models.Caller, In) (string, error), spec toolkit.PromptSpec,
	suggestions ...toolkit.Suggestion[handlers],
) struct{} {
	declared = append(declared, func(h handlers) toolkit.Prompt {
		prompt := toolkit.NewPrompt(spec, func(ctx context.Context, caller models.Caller, args In) (string, error) {
			return write(h, ctx, caller, args)
		})
		prompt.Complete = toolkit.CompletersOf(h, suggestions)
		return prompt
	})
	return struct{}{}
}

// All returns every prompt.
func All(garage *garage.Garage) (prompts []toolkit.Prompt) {
	for _, newPrompt := range declared {
		prompts = append(prompts, newPrompt(handlers{garage}))
	}
	return prompts
}

//go:embed *.md
var texts embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{"json": jsonLine}).ParseFS(texts, "*.md"))

// render fills in one of the Markdown files of this package.
func render(name string, data any) (string, error) {
	var text strings.Builder
	err := templates.ExecuteTemplate(&text, name, data)
	return text.String(), err
}

// jsonLine is how users' words go into a prompt: they stay inside quotes, on one line.
func jsonLine(value any) (string, error) {
	encoded, err := json.Marshal(value)
	return strings.ReplaceAll(string(encoded), "`", `\u0060`), err // a backtick could end the code block
}
