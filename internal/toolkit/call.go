package toolkit

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/logging"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

// bindTool returns a tool as tools/list shows it in this mode, and its handler.
func (k *Kit) bindTool(tool Tool) (*mcp.Tool, mcp.ToolHandler) {
	transport, addition := "stdio", tool.OnStdio
	if k.Mode.HTTP {
		transport, addition = "http", tool.OnHTTP
	}
	input := deriver{transport: transport, input: true}.schemaOf(tool.in)
	for _, property := range input.Properties {
		property.Description = k.Prune(property.Description)
	}
	if k.Mode.HTTP {
		input.Properties = append(input.Properties, &schema{name: sessionArgument, Type: "string", Description: sessionDescription})
	}
	listed := &mcp.Tool{
		Name:         tool.Name,
		Title:        tool.Title,
		Description:  k.Prune(strings.TrimSpace(tool.Description + " " + addition)),
		InputSchema:  published(input),
		OutputSchema: published(tool.outputSchema(transport)),
		Annotations:  tool.annotations(k.Mode.Remote),
	}
	if tool.App != "" {
		listed.Meta = mcp.Meta{"ui": map[string]string{"resourceUri": tool.App}}
	}
	return listed, func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return toMCP(k.call(context.WithValue(ctx, requestKey{}, request), tool, input, request))
	}
}

// published is written once, because the SDK encodes a tool's schema again for each call.
func published(s *schema) json.RawMessage {
	text, err := JSON(s)
	if err != nil {
		panic(fmt.Sprintf("a default tag is not JSON: %v", err))
	}
	return json.RawMessage(text)
}

// call is the way of every tool call: mend the arguments, settle who is calling, run, and complete the reply.
func (k *Kit) call(ctx context.Context, tool Tool, input *schema, request *mcp.CallToolRequest) result {
	start := time.Now()
	mended, err := input.mend(request.Params.Arguments, tool.Wrapper)
	handle, _ := stringIn(mended[sessionArgument])
	caller := k.Identify(request.Extra, handle)

	var res result
	if err == nil {
		res, err = k.run(ctx, tool, caller, mended)
	}
	if err != nil {
		if models.HasCode(err, models.Internal) {
			k.Log.ErrorContext(ctx, "tool failed", "tool", tool.Name, "error", err)
		}
		res = failure(err)
	}
	reply := res.reply()
	reply.Message = k.Prune(reply.Message)
	// Over HTTP anyone can put any email in a header.
	trusted := !k.Mode.HTTP || !tool.NeedsNoAccount && k.Verified(caller)
	if trusted && reply.Code != models.NotSignedIn && (err != nil || !tool.SwitchesAccount) {
		reply.Account = caller.Account
	}
	k.record(ctx, tool.Name, caller, reply, time.Since(start))
	return res
}

func (k *Kit) run(ctx context.Context, tool Tool, caller models.Caller, mended arguments) (res result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	encoded, err := json.Marshal(mended)
	if err != nil {
		return nil, err
	}
	if k.Log.Enabled(ctx, slog.LevelDebug) {
		const longestLogged = 2000
		k.Log.DebugContext(ctx, "tool arguments", "tool", tool.Name, "arguments", wording.Shorten(logging.MaskJSON(encoded), longestLogged))
	}
	return tool.run(ctx, caller, encoded)
}

func (k *Kit) record(ctx context.Context, tool string, caller models.Caller, reply *Reply, took time.Duration) {
	outcome := cmp.Or(string(reply.Code), string(reply.Status))
	who := slog.String("account", reply.Account)
	if reply.Account == "" && caller.Account != "" {
		who = slog.String("claimed", caller.Account)
	}
	k.Observe(tool, outcome, took)
	k.Log.LogAttrs(ctx, slog.LevelInfo, "tool call", slog.String("tool", tool), who, slog.String("outcome", outcome), slog.Duration("took", took))
}
