// Package inspect shows what a model gets from any MCP server and what weakens it, and calls its tools.
// A model never reads a server's code: only its instructions and its lists.
package inspect

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"
)

// bytesPerToken is the usual estimate for English and JSON. Each model counts a little differently.
const bytesPerToken = 4

// maxListings ends the reading of a server whose lists never stop changing.
const maxListings = 3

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
	// Changes is nil unless the report was compared with an earlier one.
	Changes []Change `json:"changes,omitzero"`
	// AllPlaces makes the text show every place of a finding, and not only the first few.
	AllPlaces bool `json:"-"`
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
	// Incomplete says that the list comes from a file that holds only a part of it, or none.
	Incomplete bool `json:"incomplete,omitempty"`
}

// Entry is one tool, resource, resource template or prompt.
type Entry struct {
	Name string `json:"name"`
	Size
	// Definition is what the server sent, without the white space between tokens, and with any secret masked.
	Definition json.RawMessage `json:"definition"`
}

// Inspect reads and reviews a server's lists. It calls no tool, and waits for the server until ctx ends.
func Inspect(ctx context.Context, target Target) (report Report, err error) {
	err = target.talk(ctx, func(c *client) error {
		report, err = buildReport(ctx, c)
		return err
	})
	if err != nil {
		return Report{}, printableError{err}
	}
	return report, nil
}

func buildReport(ctx context.Context, c *client) (Report, error) {
	details, err := c.handshake(ctx, hostCapabilities)
	if err != nil {
		return Report{}, err
	}
	lists, err := settled(c, func() (map[string][]gjson.Result, error) { return readLists(ctx, c, details.capabilities) })
	if err != nil {
		return Report{}, err
	}
	report := newReport(details, lists)
	report.Findings = review(report)
	return report, nil
}

// settled reads again while the server says that its lists have changed.
// It may add entries once it knows what the client can do.
func settled[T any](c *client, read func() (T, error)) (result T, err error) {
	for range maxListings {
		c.listChanged = false
		if result, err = read(); err != nil || !c.listChanged {
			break
		}
	}
	return result, err
}

// readLists returns the entries of each list under its key.
func readLists(ctx context.Context, c *client, capabilities gjson.Result) (map[string][]gjson.Result, error) {
	lists := map[string][]gjson.Result{}
	for _, kind := range new(Report).kinds() {
		// A host asks for no list that the server does not declare.
		if !has(capabilities, kind.capability) {
			continue
		}
		entries, err := c.list(ctx, kind.method, kind.key)
		if err != nil {
			return nil, err
		}
		lists[kind.key] = entries
	}
	return lists, nil
}

// newReport measures what a server sent, and masks its secrets.
func newReport(details serverDetails, lists map[string][]gjson.Result) Report {
	report := Report{
		Name: details.info.Get("name").Str, Version: details.info.Get("version").Str, Protocol: details.protocol,
	}
	if text := details.instructions.Str; text != "" {
		report.Instructions = Instructions{Text: text, Size: sizeOf(len(details.instructions.Raw))}
	}
	total := report.Instructions.Bytes
	for _, kind := range report.kinds() {
		*kind.list = measure(lists[kind.key])
		total += kind.list.Bytes
	}
	report.Total = sizeOf(total)
	report.maskSecrets()
	return report
}

// kind describes one of the four lists: its names in the protocol and in the report.
type kind struct {
	noun, capability, method, key string
	// address is the member that a caller asks for an entry by.
	address string
	// shape is the SDK's type for an entry.
	shape any
	list  *List
}

func (r *Report) kinds() []kind {
	return []kind{
		{"tool", "tools", "tools/list", "tools", "name", new(mcp.Tool), &r.Tools},
		{"resource", "resources", "resources/list", "resources", "uri", new(mcp.Resource), &r.Resources},
		{
			"resource template", "resources", "resources/templates/list", "resourceTemplates", "uriTemplate",
			new(mcp.ResourceTemplate), &r.Templates,
		},
		{"prompt", "prompts", "prompts/list", "prompts", "name", new(mcp.Prompt), &r.Prompts},
	}
}

func measure(definitions []gjson.Result) List {
	entries, total := []Entry{}, 0
	for _, definition := range definitions {
		entries = append(entries, Entry{
			Name:       definition.Get("name").Str,
			Size:       sizeOf(len(definition.Raw)),
			Definition: json.RawMessage(definition.Raw),
		})
		total += len(definition.Raw)
	}
	return List{Size: sizeOf(total), Entries: entries}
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
