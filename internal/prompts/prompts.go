// Package prompts declares the MCP prompts. Each fetches its data and does the arithmetic, so the model only has to present it.
package prompts

import (
	"encoding/json"
	"os"
	"strings"

	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/toolkit"
)

// All returns every prompt.
func All(garage *garage.Garage) []toolkit.Prompt {
	w := writers{garage: garage}
	return []toolkit.Prompt{w.analyzeCars(), w.reviewFuel()}
}

type writers struct{ garage *garage.Garage }

// opening is the first paragraph of every prompt.
func opening(request string) string {
	return request + " Answer briefly, in the language that I use with you.\n\n"
}

// fillIn replaces each $name in a prompt's text. It is not text/template, which calls methods by name
// and so makes the linker keep every method of every library: 3 MiB more memory for an idle server.
func fillIn(text string, values map[string]string) string {
	return os.Expand(text, func(name string) string { return values[name] })
}

// jsonLines is how users' words go into a prompt: each value stays inside one quoted line.
func jsonLines[T any](values ...T) (string, error) {
	lines := make([]string, len(values))
	for i, value := range values {
		encoded, err := json.Marshal(value)
		if err != nil {
			return "", err
		}
		lines[i] = strings.ReplaceAll(string(encoded), "`", `\u0060`) // a backtick could end the code block
	}
	return strings.Join(lines, "\n"), nil
}
