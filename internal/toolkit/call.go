package toolkit

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/logging"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

// call is the way of every tool call: read the arguments, find out who is calling, run the tool, and complete the reply.
func (k *Kit) call(ctx context.Context, tool Tool, in *input, request *mcp.CallToolRequest) Replier {
	start := time.Now()
	args, err := in.read(request.Params.Arguments)
	caller := k.callerOf(ctx, request.Extra, args)

	var result Replier
	if err == nil {
		result, err = k.run(context.WithValue(ctx, callInfoKey{}, callInfo{request, args}), tool, caller, args)
	}
	if err != nil {
		if models.HasCode(err, models.Internal) {
			k.Log.ErrorContext(ctx, "tool failed", "tool", tool.Name, "error", err)
		}
		result = failure(err)
	}

	reply := result.reply()
	reply.Message += k.usable(reply.advice) + ignoredNote(args.unknown)
	// Over HTTP anyone can put any email in a header.
	trusted := !k.Mode.HTTP || !tool.NeedsNoAccount && k.Verified(caller)
	if trusted && reply.Code != models.NotSignedIn && (err != nil || !tool.SwitchesAccount) {
		reply.Account = caller.Account
	}
	k.logCall(ctx, tool.Name, caller, reply, time.Since(start))
	return result
}

// run turns a panic into an error, so that a bug in a tool is answered in the one reply format too.
func (k *Kit) run(ctx context.Context, tool Tool, caller models.Caller, args arguments) (result Replier, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	encoded := args.encode()
	if k.Log.Enabled(ctx, slog.LevelDebug) {
		const longestLogged = 2000
		k.Log.DebugContext(ctx, "tool arguments", "tool", tool.Name, "arguments", wording.Shorten(logging.MaskJSON(encoded), longestLogged))
	}
	if tool.Check != nil {
		if err := tool.Check(ctx, caller); err != nil {
			return nil, err
		}
	}
	return tool.run(ctx, caller, encoded)
}

func (k *Kit) logCall(ctx context.Context, tool string, caller models.Caller, reply *Reply, took time.Duration) {
	outcome := cmp.Or(string(reply.Code), string(reply.Status))
	who := slog.String("account", reply.Account)
	if reply.Account == "" && caller.Account != "" {
		who = slog.String("claimed", caller.Account)
	}
	k.Observe(tool, outcome, took)
	k.Log.LogAttrs(ctx, slog.LevelInfo, "tool call", slog.String("tool", tool), who, slog.String("outcome", outcome), slog.Duration("took", took))
}
