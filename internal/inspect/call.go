package inspect

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/words"
)

// UsageError says that a call was not sent, because it does not fit the server's tools.
type UsageError struct{ error }

// Unwrap returns the reason.
func (e UsageError) Unwrap() error { return e.error }

var errNoTool = errors.New("no tool")

// Call calls one tool, with each argument in the type that the tool's schema gives it, and writes the result to out.
// A result that the tool marks as an error is written too.
func Call(ctx context.Context, target Target, tool string, arguments map[string]string, out io.Writer) error {
	var result gjson.Result
	callAs := func(capabilities json.RawMessage) error {
		return target.talk(ctx, func(c *client) (err error) {
			if _, err = c.handshake(ctx, capabilities); err == nil {
				result, err = callTool(ctx, c, tool, arguments)
			}
			return err
		})
	}
	err := callAs(noCapabilities)
	if errors.Is(err, errNoTool) { // it may be kept for hosts that can do more
		err = callAs(hostCapabilities)
	}
	if err != nil {
		return printableError{err}
	}
	if _, err := io.WriteString(out, printable(resultText(result))); err != nil || !result.Get("isError").Bool() {
		return err
	}
	return errors.New("the tool reported an error")
}

func callTool(ctx context.Context, c *client, name string, arguments map[string]string) (gjson.Result, error) {
	tools, err := settled(c, func() ([]gjson.Result, error) { return c.list(ctx, "tools/list", "tools") })
	if err != nil {
		return gjson.Result{}, err
	}
	nameOf := func(tool gjson.Result) string { return oneLine(tool.Get("name").Str) }
	tool, found := lists.Find(tools, func(tool gjson.Result) bool { return nameOf(tool) == name })
	if !found {
		offered := words.List(tools, nameOf)
		return gjson.Result{}, UsageError{fmt.Errorf("%w %q is offered; the server has these: %s", errNoTool, name, offered)}
	}
	fields, typed := fieldsOf(tool.Get("inputSchema")), map[string]any{}
	for _, argument := range slices.Sorted(maps.Keys(arguments)) {
		f := fields.child(argument)
		value, ok := f.parse(arguments[argument])
		if !ok {
			// The value is not quoted: it may be a password.
			types := oneLine(orAny(f.types))
			return gjson.Result{}, UsageError{fmt.Errorf("%s must be of type %s, written as JSON", argument, types)}
		}
		typed[argument] = value
	}
	return c.call(ctx, "tools/call", map[string]any{"name": name, "arguments": typed})
}

// parse reads text as JSON if the field takes that type, and else as a string.
// So "911" stays a string where only a string will do.
func (f *field) parse(text string) (value any, ok bool) {
	if json.Valid([]byte(text)) {
		kind := typeOf(gjson.Parse(text))
		// A field without a type may still list its values.
		isListedText := slices.Contains(f.values, canonical(gjson.Result{Type: gjson.String, Str: text}))
		if kind != "string" && f.allows(kind) && !isListedText {
			return json.RawMessage(text), true
		}
	}
	return text, f.allows("string")
}

// resultText is what a model reads of a result: each text as it is, and any other content as JSON.
func resultText(result gjson.Result) string {
	blocks := elements(result.Get("content"))
	if len(blocks) == 0 {
		return formatted(result.Get("structuredContent").Raw)
	}
	var out strings.Builder
	for _, block := range blocks {
		text := block.Raw
		if block.Get("type").Str == "text" {
			text = block.Get("text").Str
		}
		out.WriteString(formatted(text))
	}
	return out.String()
}

// formatted ends a text with one new line, and indents it if it is JSON.
func formatted(text string) string {
	var indented bytes.Buffer
	if json.Indent(&indented, []byte(text), "", "  ") == nil {
		text = indented.String()
	}
	return strings.TrimSuffix(text, "\n") + "\n"
}
