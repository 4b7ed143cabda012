// Package prompts declares the MCP prompts. Each fetches its data and does the arithmetic, so the model only has to present it.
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
	w := writers{garage: garage}
	return []toolkit.Prompt{w.analyzeCars(), w.reviewFuel()}
}

type writers struct{ garage *garage.Garage }

//go:embed *.md
var texts embed.FS

// render fills in a prompt's text. Users' words go in through json, which keeps them inside one quoted line.
func render(name string, data any) (string, error) {
	quote := func(value any) (string, error) {
		encoded, err := json.Marshal(value)
		return strings.ReplaceAll(string(encoded), "`", `\u0060`), err // a backtick could end the code block
	}
	text, err := template.New(name).Funcs(template.FuncMap{"json": quote}).ParseFS(texts, name)
	if err != nil {
		return "", err
	}
	var written strings.Builder
	err = text.Execute(&written, data)
	return written.String(), err
}
