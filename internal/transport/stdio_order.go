package transport

import (
	"context"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/toolkit"
)

// newCall gives a call the next turn.
func (s *stdio) newCall(method string, answer func([]byte)) *call {
	turn, next := s.nextTurn, make(chan struct{})
	s.nextTurn = next
	ctx, cancel := context.WithCancel(s.running)
	startNext := func() {
		<-turn
		close(next)
	}
	return &call{method: method, answer: answer, ctx: ctx, cancel: cancel, turn: turn, endTurn: sync.OnceFunc(func() { go startNext() })}
}

// keepOrder lets a script pipe in signin, add_car and signout, though the SDK runs all calls at once.
// Calls that need an account take turns in the order of their lines. A turn is just long enough to see who is signed in,
// but a call that switches the account keeps its turn until its reply.
func (s *stdio) keepOrder(kit *toolkit.Kit) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			found, ok := s.calls.Load(request.GetID())
			if !ok {
				return next(ctx, method, request)
			}
			call := found.(*call)
			ctx, cancel := context.WithCancel(ctx)
			defer cancel()
			defer context.AfterFunc(call.ctx, cancel)()

			var tool toolkit.Spec
			toolCall, isTool := request.(*mcp.CallToolRequest)
			if isTool {
				tool = kit.SpecOf(toolCall.Params.Name)
			}
			if !isTool && method != "prompts/get" || tool.NeedsNoAccount {
				call.endTurn()
				return next(ctx, method, request)
			}
			select {
			case <-call.turn:
			case <-ctx.Done():
			}
			if ctx.Err() != nil || call.ctx.Err() != nil {
				return failure(method, models.Unavailable, "The call was cancelled before it started, and did nothing.")
			}
			if ctx = toolkit.WithCaller(ctx, kit.Identify(nil, "")); !tool.SwitchesAccount {
				call.endTurn()
			}
			return next(ctx, method, request)
		}
	}
}

// failure keeps to the one reply format for a tool call.
func failure(method string, code models.Code, text string) (mcp.Result, error) {
	if method == "tools/call" {
		return toolkit.Failure(models.Errorf(code, "%s", text))
	}
	return nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: text}
}
