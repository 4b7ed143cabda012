package server

import (
	"context"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// lastHandshakeRevision is the newest protocol revision that starts with initialize.
const lastHandshakeRevision = "2025-11-25"

// repeatableHandshake lets a host probe with server/discover, then initialize, even twice, on one stdio process.
// The SDK takes the first of these for the handshake and refuses the rest as duplicates.
func (s *Server) repeatableHandshake(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		switch request := request.(type) {
		case *mcp.ServerRequest[*mcp.DiscoverParams]:
			return &mcp.DiscoverResult{
				SupportedVersions: mcp.SupportedProtocolVersions(),
				Capabilities:      s.options.Capabilities, Instructions: s.options.Instructions, Cacheable: private,
			}, nil
		case *mcp.ServerRequest[*mcp.InitializeParams]:
			if request.Session.InitializeParams() == nil {
				break
			}
			revision := request.Params.ProtocolVersion
			if revision > lastHandshakeRevision || !slices.Contains(mcp.SupportedProtocolVersions(), revision) {
				revision = lastHandshakeRevision
			}
			return &mcp.InitializeResult{
				ProtocolVersion: revision, ServerInfo: s.info,
				Capabilities: s.options.Capabilities, Instructions: s.options.Instructions,
			}, nil
		}
		return next(ctx, method, request)
	}
}
