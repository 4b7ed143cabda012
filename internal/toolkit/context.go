package toolkit

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
)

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
	return func(done, total int) {
		if request == nil || request.Params.GetProgressToken() == nil || done != total && done%(1+total/mostNotices) != 0 {
			return
		}
		// The work goes on even if the host has stopped listening.
		_ = request.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{
			ProgressToken: request.Params.GetProgressToken(), Progress: float64(done), Total: float64(total),
		})
	}
}
