package toolkit

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logging"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// call handles every tool call.
// It reads the arguments, finds out who is calling, runs the tool, and completes the reply.
func (k *Kit) call(ctx context.Context, tool Tool, in *input, request *mcp.CallToolRequest) Replier {
	start := time.Now()
	args, err := in.read(request.Params.Arguments)
	caller := k.callerOf(ctx, request.Extra, args)
	caller.Receipt = models.NewReceipt(tool.Name)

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
	if caller.Receipt.Stored.Load() {
		reply.ChangeID = caller.Receipt.ID
	}
	// An argument for which the call was refused was not ignored.
	ignored := lists.Filter(args.unknown, func(argument Unknown) bool {
		return err == nil || argument.Name != models.AsError(err).UnknownArgument
	})
	reply.Message += k.usable(reply.advice) + ignoredNote(ignored)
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
		masked := words.Shorten(logging.MaskJSON(encoded), longestLogged)
		k.Log.DebugContext(ctx, "tool arguments", "tool", tool.Name, "arguments", masked)
	}
	if tool.Check != nil {
		for _, argument := range args.unknown {
			if err := tool.Check(ctx, caller, tool.Spec, argument); err != nil {
				return nil, err
			}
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
	k.Log.LogAttrs(ctx, slog.LevelInfo, "tool call",
		slog.String("tool", tool), who, slog.String("outcome", outcome), slog.Duration("took", took))
}

// callInfo travels in the context of a tool call, for the few tools that need more than their arguments.
type callInfo struct {
	request *mcp.CallToolRequest
	args    arguments
}

type callInfoKey struct{}

func infoOf(ctx context.Context) callInfo {
	info, _ := ctx.Value(callInfoKey{}).(callInfo)
	return info
}

type callerKey struct{}

// WithCaller fixes who a call is from. It is for a transport that must decide this in the order of its requests.
func WithCaller(ctx context.Context, caller models.Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

func (k *Kit) callerOf(ctx context.Context, extra *mcp.RequestExtra, args arguments) models.Caller {
	if caller, fixed := ctx.Value(callerKey{}).(models.Caller); fixed {
		return caller
	}
	return k.Identify(extra, args.handle())
}

// UnknownArguments returns the arguments of the running call that its tool does not have.
// A tool uses them to refuse one that would be wrong to ignore.
func UnknownArguments(ctx context.Context) []Unknown { return infoOf(ctx).args.unknown }

// Progress returns a function that tells the host how far the running call has got, if the host asked to know.
func Progress(ctx context.Context) models.Progress {
	const mostNotices = 100
	request := infoOf(ctx).request
	var told atomic.Int64
	return func(done, total int) {
		if request == nil || request.Params.GetProgressToken() == nil {
			return
		}
		// Progress may only rise, also when a call starts its work again.
		step := int64(done) - told.Load()
		if step <= 0 || done != total && step <= int64(total/mostNotices) {
			return
		}
		told.Store(int64(done))
		// The work goes on even if the host has stopped listening.
		_ = request.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{
			ProgressToken: request.Params.GetProgressToken(), Progress: float64(done), Total: float64(total),
		})
	}
}
