package transport

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"qauto-mcp/internal/models"
)

// call is a request that waits for its reply.
type call struct {
	method          string
	answer          func(reply []byte)
	ctx             context.Context
	turn            chan struct{} // closed when all earlier calls have ended their turns
	cancel, endTurn func()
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
		cancelledByHost := call.ctx.Err() != nil && s.running.Err() == nil
		if hello := s.session.InitializeParams(); cancelledByHost && hello != nil && hello.ProtocolVersion >= "2026-07-28" {
			message = nil // from this revision on, a cancelled call gets no reply
		}
		call.cancel()
		call.endTurn()
		call.answer(message)
	} else if !id.IsValid() {
		s.expectLine()(message) // a notice, such as progress
	}
	return len(line), nil
}

// Close leaves the output open.
func (s *stdio) Close() error { return nil }

// abandon answers a call that did not end when it was cancelled. Its own reply is dropped.
func (s *stdio) abandon(id, found any) bool {
	result, err := failure(found.(*call).method, models.OutcomeUnknown, "The server stopped before this call ended. A write may or may not have been stored.")
	response := &jsonrpc.Response{ID: id.(jsonrpc.ID), Error: err}
	if err == nil {
		response.Result, _ = json.Marshal(result) // none of these can fail on a fixed text
	}
	line, _ := jsonrpc.EncodeMessage(response)
	_, _ = s.Write(line)
	return true
}
