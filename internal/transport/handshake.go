package transport

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// repeatableHandshake lets a host send server/discover and then initialize, even twice, to one stdio process.
// The SDK allows one handshake for a session, so the extra ones are answered on a spare session.
func repeatableHandshake(server *mcp.Server) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (_ mcp.Result, err error) {
			var session **mcp.ServerSession
			switch request := request.(type) {
			case *mcp.ServerRequest[*mcp.DiscoverParams]:
				session = &request.Session
			case *mcp.ServerRequest[*mcp.InitializeParams]:
				if request.Session.InitializeParams() != nil {
					session = &request.Session
				}
			}
			if session != nil {
				unused, _ := mcp.NewInMemoryTransports()
				if *session, err = server.Connect(ctx, unused, nil); err != nil {
					return nil, err
				}
				defer (*session).Close()
			}
			return next(ctx, method, request)
		}
	}
}
