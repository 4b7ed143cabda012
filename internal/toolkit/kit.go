package toolkit

import (
	"log/slog"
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
}

// Kit is everything that a server can offer, and what its calls need.
type Kit struct {
	Mode      Mode
	Tools     []Tool
	Resources []Resource
	Prompts   []Prompt

	// Identify settles who is calling, from a request's headers and its session argument.
	Identify func(extra *mcp.RequestExtra, handle string) models.Caller
	// Verified reports whether a caller's account is more than a claim.
	Verified func(models.Caller) bool
	// Observe is told of each finished tool call. Its outcome is a status or an error code.
	Observe func(tool, outcome string, took time.Duration)
	Log     *slog.Logger
}

// Register adds what this mode offers to a server.
func (k *Kit) Register(server *mcp.Server) {
	for _, tool := range k.Tools {
		if k.offers(tool.Spec) {
			server.AddTool(k.bindTool(tool))
		}
	}
	for _, resource := range k.Resources {
		if k.includes(resource.Toolset) {
			k.addResource(server, resource)
		}
	}
	for _, prompt := range k.Prompts {
		if k.includes(prompt.Toolset) {
			server.AddPrompt(k.bindPrompt(prompt))
		}
	}
}

// SpecOf returns a tool's declaration, or the zero Spec for an unknown name.
func (k *Kit) SpecOf(name string) Spec {
	tool, _ := lists.Find(k.Tools, func(tool Tool) bool { return tool.Name == name })
	return tool.Spec
}

// includes is true for the empty toolset: what belongs to none is always offered.
func (k *Kit) includes(toolset Toolset) bool {
	return toolset == "" || slices.Contains(k.Mode.Toolsets, string(toolset))
}

func (k *Kit) offers(tool Spec) bool {
	return k.includes(tool.Toolset) && (!k.Mode.ReadOnly || !tool.changesRecords())
}

// Prune drops the sentences that name a tool or prompt which this mode does not offer, so that no text leads to a dead end.
// The first sentence always stays: it is the point, and the rest is advice.
func (k *Kit) Prune(text string) string {
	if !k.namesMissing(text) {
		return text
	}
	var lines []string
	for i, line := range strings.Split(text, "\n") {
		var kept string
		for j, sentence := range strings.SplitAfter(line, ". ") {
			if i+j == 0 || !k.namesMissing(sentence) {
				kept += sentence
			}
		}
		if kept != "" || line == "" {
			lines = append(lines, strings.TrimSpace(kept))
		}
	}
	return strings.Join(lines, "\n")
}

func (k *Kit) namesMissing(text string) bool {
	return slices.ContainsFunc(k.Tools, func(tool Tool) bool { return !k.offers(tool.Spec) && strings.Contains(text, tool.Name) }) ||
		slices.ContainsFunc(k.Prompts, func(prompt Prompt) bool { return !k.includes(prompt.Toolset) && strings.Contains(text, prompt.Name) })
}

// sessionArgument is added to every tool and prompt over HTTP.
const (
	sessionArgument    = "session"
	sessionDescription = "The data.session handle from signing in. Leave it out if the host sends credentials."
)
