package toolkit

import (
	"cmp"
	"context"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// Mode is how the server runs. It decides what is offered, and how it is described.
type Mode struct {
	Toolsets []string
	ReadOnly bool
	// Remote says that QAuto is reached over a network.
	Remote bool
	HTTP   bool
	// Public says that the server has an address that a phone can reach.
	Public bool
	// Token says that every caller has an OAuth token, and so needs neither a password nor a handle.
	Token bool
}

// lacks returns the types whose fields this mode does not offer, each with what to tell a caller who gives one.
func (m Mode) lacks() map[reflect.Type]string {
	const otherTransport = "is not available on this transport. " +
		"Leave it out: over HTTP a file's content goes and comes as text."
	const noAddress = "needs a server on HTTP with MCP_PUBLIC_URL. Here, export the format ics instead."
	lacking := map[reflect.Type]string{}
	if m.HTTP {
		lacking[reflect.TypeFor[models.Path]()] = otherTransport
	} else {
		lacking[reflect.TypeFor[models.Handle]()] = otherTransport
	}
	if !m.Public {
		lacking[reflect.TypeFor[models.CalendarSwitch]()] = noAddress
		lacking[reflect.TypeFor[models.CalendarURL]()] = noAddress
	}
	if !slices.Contains(m.Toolsets, string(models.LogbookTools)) {
		lacking[reflect.TypeFor[[]models.FileInfo]()] = "needs the logbook."
	}
	return lacking
}

// Kit is everything that a server can offer, and what its calls need.
type Kit struct {
	Mode      Mode
	Tools     []Tool
	Resources []Resource
	Prompts   []Prompt

	// Identify finds out who is calling, from a request's headers and its session argument.
	Identify func(extra *mcp.RequestExtra, handle string) models.Caller
	// Verified reports whether a caller's account is more than a claim.
	Verified func(models.Caller) bool
	// Observe is told of each finished tool call. Its outcome is a status or an error code.
	Observe func(tool, outcome string, took time.Duration)
	Log     *slog.Logger
}

// Register adds what this mode offers to a server.
func (k *Kit) Register(server *mcp.Server) {
	offered := Offered{}
	for _, tool := range k.Tools {
		if k.offers(tool.Spec) {
			listed, in, handle := k.bindTool(tool)
			server.AddTool(listed, handle)
			offered[tool.Name] = in.names()
		}
	}
	for _, resource := range k.Resources {
		if k.offersResource(resource) {
			k.addResource(server, resource, offered)
		}
	}
	for _, prompt := range k.Prompts {
		if k.includes(prompt.Toolset) {
			server.AddPrompt(k.bindPrompt(prompt))
		}
	}
}

// bindTool returns a tool as tools/list shows it in this mode, what it takes, and its handler.
func (k *Kit) bindTool(tool Tool) (*mcp.Tool, *input, mcp.ToolHandler) {
	if short := tool.WithoutLogbook; short.in != nil && !k.includes(models.LogbookTools) {
		tool.in, tool.Description = short.in, cmp.Or(short.description, tool.Description)
	}
	in := newInput(tool.in, k.Mode)
	in.wrapper = tool.Wrapper
	for _, p := range in.parameters {
		p.schema.Description = k.Describe(p.schema.Description)
	}
	addition := tool.OnStdio
	switch {
	case k.Mode.Token:
		addition = tool.WithToken
	case k.Mode.HTTP:
		addition = tool.OnHTTP
	}
	listed := &mcp.Tool{
		Name:         tool.Name,
		Title:        tool.Title,
		Description:  k.Describe(strings.TrimSpace(tool.Description + " " + addition)),
		InputSchema:  encoded(in.schema),
		OutputSchema: encoded(tool.outputSchema(k.Mode)),
		Annotations:  tool.Effect.annotations(k.Mode.Remote),
	}
	if tool.App != "" {
		listed.Meta = mcp.Meta{"ui": map[string]string{"resourceUri": tool.App}}
	}
	return listed, in, func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		reply := k.call(ctx, tool, in, request)
		result, err := toMCP(reply)
		if err == nil && request.Params.Meta[models.FactsKey] == true {
			result.Meta = reply.reply().factsMeta()
		}
		return result, err
	}
}

// SpecOf returns a tool's declaration, or the zero Spec for an unknown name.
func (k *Kit) SpecOf(name string) Spec {
	tool, _ := lists.Find(k.Tools, func(tool Tool) bool { return tool.Name == name })
	return tool.Spec
}

// includes is true for the empty toolset: what belongs to none is always offered.
func (k *Kit) includes(toolset models.Toolset) bool {
	return toolset == "" || slices.Contains(k.Mode.Toolsets, string(toolset))
}

func (k *Kit) offers(tool Spec) bool {
	if k.Mode.ReadOnly && tool.Effect.ChangesRecords() || k.Mode.Token && tool.TakesPassword {
		return false
	}
	return k.includes(tool.Toolset) && (k.Mode.HTTP || !tool.OnlyOverHTTP)
}

// Describe returns a description, or the instructions, without the sentences that name what is not offered.
// The first sentence always stays, because it says what the thing is. It is for declarations only, never for a reply.
func (k *Kit) Describe(text string) string {
	if !k.mentionsWhatIsOff(text) {
		return text
	}
	var lines []string
	for i, line := range strings.Split(text, "\n") {
		var kept string
		for j, sentence := range strings.SplitAfter(line, ". ") {
			if i+j == 0 || !k.mentionsWhatIsOff(sentence) {
				kept += sentence
			}
		}
		if kept != "" || line == "" {
			lines = append(lines, strings.TrimSpace(kept))
		}
	}
	return strings.Join(lines, "\n")
}

// usable returns the advice that a caller can follow, with a space before each sentence.
func (k *Kit) usable(advice []models.Advice) (text string) {
	for _, a := range advice {
		if a.Text != "" && k.offers(k.SpecOf(a.Tool)) {
			text += " " + a.Text
		}
	}
	return text
}

func (k *Kit) mentionsWhatIsOff(text string) bool {
	for _, tool := range k.Tools {
		if !k.offers(tool.Spec) && strings.Contains(text, tool.Name) {
			return true
		}
	}
	return slices.ContainsFunc(k.Prompts, func(prompt Prompt) bool {
		return !k.includes(prompt.Toolset) && strings.Contains(text, prompt.Name)
	})
}
