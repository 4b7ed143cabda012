// Package inspect shows what a model gets from an MCP server, and what weakens it.
// A model never reads a server's code: only its instructions and its lists.
package inspect

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// DefaultTimeout limits an inspection whose context has no deadline.
const DefaultTimeout = 30 * time.Second

// bytesPerToken is the usual estimate for English and JSON. Each model counts a little differently.
const bytesPerToken = 4

// Report is all that a server tells a model before any call is made.
type Report struct {
	Name         string       `json:"name"`
	Version      string       `json:"version"`
	Protocol     string       `json:"protocolVersion"`
	Instructions Instructions `json:"instructions"`
	Tools        List         `json:"tools"`
	Resources    List         `json:"resources"`
	Templates    List         `json:"resourceTemplates"`
	Prompts      List         `json:"prompts"`
	Total        Size         `json:"total"`
	Findings     []Finding    `json:"findings"`
}

// Size is a length in bytes of compact JSON, and an estimate of it in tokens.
type Size struct {
	Bytes  int `json:"bytes"`
	Tokens int `json:"estimatedTokens"`
}

// Instructions is the server's guide to itself.
type Instructions struct {
	Size
	Text string `json:"text"`
}

// List is every page of one list. Its size is the sum of its entries.
type List struct {
	Size
	Entries []Entry `json:"entries"`
}

// Entry is one tool, resource, resource template or prompt.
type Entry struct {
	Name string `json:"name"`
	Size
	// Definition is what the server sent, without the white space between tokens.
	Definition json.RawMessage `json:"definition"`
}

// Server inspects the server at the other end of transport, and closes the connection. It calls no tool.
func Server(ctx context.Context, transport mcp.Transport) (Report, error) {
	if _, ok := ctx.Deadline(); !ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, DefaultTimeout)
		defer cancel()
	}
	conn, err := transport.Connect(ctx)
	if err != nil {
		return Report{}, err
	}
	defer conn.Close()
	// Only closing ends a write to a server that does not read.
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()

	report, err := buildReport(ctx, &client{conn: conn})
	if err != nil {
		return Report{}, printableError{err}
	}
	report.Findings = review(report)
	return report, nil
}

func buildReport(ctx context.Context, c *client) (Report, error) {
	details, err := c.handshake(ctx)
	if err != nil {
		return Report{}, err
	}
	report := Report{Name: details.info.get("name").text(), Version: details.info.get("version").text(), Protocol: c.protocol}
	if text := details.instructions.text(); text != "" {
		report.Instructions = Instructions{Text: text, Size: sizeOf(len(details.instructions.json()))}
	}
	total := report.Instructions.Bytes
	for _, kind := range report.kinds() {
		var definitions []json.RawMessage
		// A host asks for no list that the server does not declare.
		if details.capabilities.get(kind.capability).present() {
			if definitions, err = c.list(ctx, kind.method, kind.key); err != nil {
				return Report{}, err
			}
		}
		if *kind.list, err = measure(definitions); err != nil {
			return Report{}, fmt.Errorf("%s: %w", kind.method, err)
		}
		total += kind.list.Bytes
	}
	report.Total = sizeOf(total)
	return report, nil
}

// kind describes one of the four lists: its names in the protocol and in the report.
type kind struct {
	noun, capability, method, key string
	list                          *List
}

func (r *Report) kinds() []kind {
	return []kind{
		{"tool", "tools", "tools/list", "tools", &r.Tools},
		{"resource", "resources", "resources/list", "resources", &r.Resources},
		{"resource template", "resources", "resources/templates/list", "resourceTemplates", &r.Templates},
		{"prompt", "prompts", "prompts/list", "prompts", &r.Prompts},
	}
}

func measure(definitions []json.RawMessage) (List, error) {
	entries, total := []Entry{}, 0
	for _, definition := range definitions {
		var compact bytes.Buffer
		if err := json.Compact(&compact, definition); err != nil {
			return List{}, err
		}
		entries = append(entries, Entry{
			Name:       parse(compact.Bytes()).get("name").text(),
			Size:       sizeOf(compact.Len()),
			Definition: compact.Bytes(),
		})
		total += compact.Len()
	}
	return List{Size: sizeOf(total), Entries: entries}, nil
}

func sizeOf(length int) Size {
	return Size{Bytes: length, Tokens: (length + bytesPerToken - 1) / bytesPerToken}
}

// label names the entry at this index of its list, even if the server did not.
func (e Entry) label(index int) string {
	if e.Name == "" {
		return fmt.Sprintf("#%d", index+1)
	}
	return e.Name
}
