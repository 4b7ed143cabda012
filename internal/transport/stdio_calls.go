package transport

import (
	"bytes"
	"context"
	"encoding/json"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/toolkit"
)

// call is a request that waits for its reply.
type call struct {
	method string
	answer func(reply []byte)
	ctx    context.Context
	cancel func()
	// turn is done when all earlier calls have called their endTurn.
	turn    context.Context
	endTurn func()
}

// admit reports whether the SDK should get a message. Now or later, answer is called once.
func (s *stdio) admit(message []byte, answer func(reply []byte)) bool {
	decoded, _ := jsonrpc.DecodeMessage(message)
	request, _ := decoded.(*jsonrpc.Request)
	response, _ := decoded.(*jsonrpc.Response)
	isCancel := request != nil && request.Method == "notifications/cancelled"
	switch {
	case response != nil && (response.Result != nil || response.Error != nil):
		answer(nil) // this server asks nothing
	case request == nil || isCancel && request.IsCall():
		answer(errorReply(message, errNotRequest))
	case isCancel:
		// The SDK would drop the call's reply without telling us, and we would wait for it. So the SDK is not told.
		id, _ := jsonrpc.MakeID(idIn(request.Params, "requestId"))
		if found, ok := s.calls.Load(id); ok {
			found.(*call).cancel()
		}
		answer(nil)
	case !request.IsCall():
		answer(nil)
		return true
	default:
		if _, inUse := s.calls.Load(request.ID); !inUse {
			s.calls.Store(request.ID, s.newCall(request.Method, answer))
			return true
		}
		answer(errorReply(message, errIDInUse))
	}
	return false
}

// Write takes one message from the SDK.
func (s *stdio) Write(line []byte) (int, error) {
	message := withoutQuotedParams(bytes.TrimSpace(line))
	id, _ := jsonrpc.MakeID(idIn(message, "id"))
	if found, ok := s.calls.LoadAndDelete(id); ok {
		call := found.(*call)
		if s.wantsNoReply(call) {
			message = nil
		}
		call.cancel()
		call.endTurn()
		call.answer(message)
	} else if !id.IsValid() {
		s.expectLine()(message) // a notice, such as progress
	}
	return len(line), nil
}

// wantsNoReply is true for a call that the host has cancelled, from protocol 2026-07-28 on.
func (s *stdio) wantsNoReply(c *call) bool {
	cancelledByHost := c.ctx.Err() != nil && s.running.Err() == nil
	handshake := s.session.InitializeParams()
	return cancelledByHost && handshake != nil && handshake.ProtocolVersion >= "2026-07-28"
}

// Close leaves the output open.
func (s *stdio) Close() error { return nil }

// abandon answers a call that did not end when it was cancelled. Its own reply is dropped.
func (s *stdio) abandon(id, found any) bool {
	const text = "The server stopped before this call ended. A write may or may not have been stored."
	result, err := failure(found.(*call).method, models.OutcomeUnknown, text)
	response := &jsonrpc.Response{ID: id.(jsonrpc.ID), Error: err}
	if err == nil {
		response.Result, _ = json.Marshal(result) // none of these can fail on a fixed text
	}
	line, _ := jsonrpc.EncodeMessage(response)
	_, _ = s.Write(line)
	return true
}

// newCall gives a call the next turn.
func (s *stdio) newCall(method string, answer func([]byte)) *call {
	turn := s.nextTurn
	next, startNext := context.WithCancel(context.Background())
	s.nextTurn = next
	ctx, cancel := context.WithCancel(s.running)
	// A call may end its turn before that has come. The next call then still waits for the earlier ones.
	endTurn := sync.OnceFunc(func() { context.AfterFunc(turn, startNext) })
	return &call{method: method, answer: answer, ctx: ctx, cancel: cancel, turn: turn, endTurn: endTurn}
}

// keepOrder lets a script pipe in signin, add_car and signout, though the SDK runs all calls at once.
// Calls that need an account take turns in the order of their lines.
// A turn is just long enough to see who is signed in, but a call that switches the account keeps its turn
// until its reply.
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
			needsAccount := isTool && !tool.NeedsNoAccount || method == "prompts/get" || kit.ReadsOwnResource(request)
			if !needsAccount {
				call.endTurn()
				return next(ctx, method, request)
			}
			select {
			case <-call.turn.Done():
			case <-ctx.Done():
			}
			if ctx.Err() != nil || call.ctx.Err() != nil {
				return cancelledEarly(method)
			}
			ctx = toolkit.WithCaller(ctx, kit.Identify(nil, ""))
			if !tool.SwitchesAccount {
				call.endTurn()
			}
			return next(ctx, method, request)
		}
	}
}
