package server

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// resultFields has the fields of the SDK's result, but not its MarshalJSON method.
type resultFields mcp.CallToolResult

// plainResult is a result whose content is one text. None of its parts has a MarshalJSON method.
type plainResult struct {
	mcp.Result `json:"-"`
	Content    [1]plainText `json:"content"`
	*resultFields
}

type plainText struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// encodeOnce saves about a sixth of a call's CPU, because encoding/json scans again all that a MarshalJSON method
// returns. The SDK needs its methods only for other content, and for protocol 2026-07-28, whose requests name their
// version.
func encodeOnce(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		reply, isCall := result.(*mcp.CallToolResult)
		if err != nil || !isCall {
			return result, err
		}
		if len(reply.Content) != 1 || request.GetParams().GetMeta()[mcp.MetaKeyProtocolVersion] != nil {
			return result, nil
		}
		if text, isText := reply.Content[0].(*mcp.TextContent); isText && text.Meta == nil && text.Annotations == nil {
			return plainResult{reply, [1]plainText{{"text", text.Text}}, (*resultFields)(reply)}, nil
		}
		return result, nil
	}
}
