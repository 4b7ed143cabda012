// Package prompts declares the MCP prompts.
// Each fetches its data and does the arithmetic, so the model only has to present it.
package prompts

import (
	"embed"
	"encoding/json"
	"strings"
	"text/template"

	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/toolkit"
)

// All returns every prompt.
func All(garage *garage.Garage) []toolkit.Prompt {
	h := handlers{garage: garage}
	return []toolkit.Prompt{h.analyzeCarsPrompt(), h.reviewFuelPrompt()}
}

// handlers gives the prompts' functions their services.
type handlers struct{ garage *garage.Garage }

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
