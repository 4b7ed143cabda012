// Command typed serves get_cars through the official Go SDK's typed AddTool, which validates arguments and results.
package main

import (
	"context"
	"log"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/bench/peers/peer"
)

func main() {
	p := peer.FromFlags()
	server := mcp.NewServer(&mcp.Implementation{Name: "typed", Version: "1"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "get_cars", Description: peer.Description},
		func(ctx context.Context, _ *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, peer.Cars, error) {
			cars, err := p.Cars(ctx)
			return nil, cars, err
		})

	if p.Address != "" {
		options := &mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true}
		handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options)
		log.Fatal(http.ListenAndServe(p.Address, handler))
	}
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
