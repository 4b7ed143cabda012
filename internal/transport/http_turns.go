package transport

import (
	"context"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/toolkit"
)

// httpCaller is what a call needs to know of its HTTP request. It travels through the SDK in the context.
type httpCaller struct {
	who share
	// connected is done when the client hangs up.
	connected context.Context
}

type httpCallerKey struct{}

func withCaller(r *http.Request, who share) *http.Request {
	return r.WithContext(context.WithValue(r.Context(), httpCallerKey{}, httpCaller{who, r.Context()}))
}

// needsTurn is false for the methods that are answered from memory, such as initialize and tools/list.
func needsTurn(method string) bool {
	return method == "tools/call" || method == "prompts/get" || method == "completion/complete"
}

// takeTurns runs a few of a caller's calls at once, and cancels a call whose client has hung up.
// It is inside the SDK, where each call of a batch is seen, and where the tool's name is known without another parse.
func (l *limits) takeTurns(kit *toolkit.Kit) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (result mcp.Result, err error) {
			from, overHTTP := ctx.Value(httpCallerKey{}).(httpCaller)
			if !overHTTP || !needsTurn(method) && !kit.ReadsOwnResource(request) {
				return next(ctx, method, request)
			}
			// The SDK passes a hang-up on only from protocol 2026-07-28.
			ctx, cancel := context.WithCancel(ctx)
			defer cancel()
			defer context.AfterFunc(from.connected, cancel)()

			if call, isTool := request.(*mcp.CallToolRequest); isTool {
				tool := kit.SpecOf(call.Params.Name)
				if tool.NeedsNoAccount {
					return next(ctx, method, request) // the catalog does not wait behind sign-ins
				}
				from.who.writes = tool.Effect.ChangesRecords()
			}
			if !l.runCall(ctx, from.who, func() { result, err = next(ctx, method, request) }) {
				return cancelledEarly(method)
			}
			return result, err
		}
	}
}
