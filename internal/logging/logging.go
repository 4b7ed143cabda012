// Package logging makes the log, and keeps secrets out of it.
package logging

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"regexp"
	"slices"
	"strings"

	"qauto-mcp/internal/secret"
)

// New returns a logger in one of LOG_FORMAT's formats. Both quote their values, so a user's text cannot forge a line.
func New(out io.Writer, format string, level slog.Level) *slog.Logger {
	options := &slog.HandlerOptions{Level: level}
	if format == "json" {
		return slog.New(slog.NewJSONHandler(out, options))
	}
	return slog.New(slog.NewTextHandler(out, options))
}

// MaskJSON returns a document as a log may hold it.
// What is not JSON cannot be searched for secrets, so only its size is told.
func MaskJSON(document []byte) string {
	var value any
	if json.Unmarshal(document, &value) != nil {
		return fmt.Sprintf("(%d bytes, not JSON)", len(document))
	}
	masked, _ := json.Marshal(maskValue(value)) // what was JSON is JSON again
	return string(masked)
}

var calendarSecret = regexp.MustCompile(`(?i)(/calendar/)[^/]+`)

// Path returns a request's path as a log may hold it. A raw request's query may hold anything, and a calendar's address
// is its secret.
func Path(path string) string {
	path, _, _ = strings.Cut(path, "?")
	return calendarSecret.ReplaceAllString(path, "${1}"+secret.Mask)
}

func maskValue(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			if isSecret(key) {
				member = secret.Mask
			}
			if path, isText := member.(string); isText && key == "path" {
				member = Path(path)
			}
			value[key] = maskValue(member)
		}
	case []any:
		for i, item := range value {
			value[i] = maskValue(item)
		}
	}
	return value
}

// isSecret also covers an imported or attached file, which has plates and places, and a raw request, which may hold anything.
func isSecret(key string) bool {
	return secret.IsName(key) || slices.Contains([]string{"text", "content", "body", "headers"}, strings.ToLower(key))
}
