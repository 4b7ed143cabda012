package transport

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// repeatableHandshake lets a host send server/discover and then initialize, even twice, to one stdio process.
// The SDK allows one handshake for a session, so the extra ones are answered on a spare session.
func repeatableHandshake(server *mcp.Server) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			discover, isDiscover := request.(*mcp.ServerRequest[*mcp.DiscoverParams])
			initialize, isInitialize := request.(*mcp.ServerRequest[*mcp.InitializeParams])
			if isDiscover || isInitialize && initialize.Session.InitializeParams() != nil {
				unused, _ := mcp.NewInMemoryTransports()
				spare, err := server.Connect(ctx, unused, nil)
				if err != nil {
					return nil, err
				}
				defer spare.Close()
				if isDiscover {
					discover.Session = spare
				} else {
					initialize.Session = spare
				}
			}
			return next(ctx, method, request)
		}
	}
}
