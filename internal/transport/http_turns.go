package transport

import (
	"context"
	"math"
	"net/http"
	"runtime"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/toolkit"
)

// maxGuestCalls is below the limit on sign-ins at once, so a guest waits for a sign-in and is not refused one.
const maxGuestCalls = 64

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

// callsAtOnce is how many reads of one caller run at once, and how many writes.
// A remote QAuto is mostly waited for. The local garage uses our processors and our 8 database connections.
func callsAtOnce(remote bool) int {
	if remote {
		return 8
	}
	return min(max(runtime.GOMAXPROCS(0)/2, 1), 3)
}

// callTurns runs a few of each caller's calls at once.
type callTurns struct{ accounts, guests *turns }

func newCallTurns(remote bool) callTurns {
	each := callsAtOnce(remote)
	return callTurns{accounts: newTurns(each, math.MaxInt), guests: newTurns(each, maxGuestCalls)}
}

func (c callTurns) run(ctx context.Context, who share, work func()) bool {
	if who.guest {
		return c.guests.run(ctx, who, work)
	}
	return c.accounts.run(ctx, who, work)
}

// takeTurns runs a few of a caller's calls at once, and cancels a call whose client has hung up.
// It is inside the SDK, where each call of a batch is seen, and where the tool's name is known without another parse.
func takeTurns(kit *toolkit.Kit, calls callTurns) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (result mcp.Result, err error) {
			from, overHTTP := ctx.Value(httpCallerKey{}).(httpCaller)
			if !overHTTP || !needsTurn(method) {
				return next(ctx, method, request)
			}
			// The SDK passes a hang-up on only from protocol 2026-07-28.
			ctx, cancel := context.WithCancel(ctx)
			defer cancel()
			defer context.AfterFunc(from.connected, cancel)()

			if call, isTool := request.(*mcp.CallToolRequest); isTool {
				switch tool := kit.SpecOf(call.Params.Name); {
				case tool.NeedsNoAccount:
					return next(ctx, method, request) // the catalog does not wait behind sign-ins
				case tool.Effect.ChangesRecords():
					from.who.purpose = writing
				}
			}
			if !calls.run(ctx, from.who, func() { result, err = next(ctx, method, request) }) {
				return cancelledEarly(method)
			}
			return result, err
		}
	}
}
