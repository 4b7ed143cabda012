// Command mcpgo serves get_cars on mark3labs/mcp-go with that library's defaults, which validate nothing.
package main

import (
	"context"
	"log"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"qauto-mcp/bench/peers/peer"
)

func main() {
	p := peer.FromFlags()
	mcpServer := server.NewMCPServer("mcpgo", "1")
	mcpServer.AddTool(
		mcp.NewTool("get_cars", mcp.WithDescription(peer.Description), mcp.WithOutputSchema[peer.Cars]()),
		mcp.NewStructuredToolHandler(func(ctx context.Context, _ mcp.CallToolRequest, _ struct{}) (peer.Cars, error) {
			return p.Cars(ctx)
		}))

	if p.Address != "" {
		log.Fatal(server.NewStreamableHTTPServer(mcpServer, server.WithStateLess(true)).Start(p.Address))
	}
	if err := server.ServeStdio(mcpServer); err != nil {
		log.Fatal(err)
	}
}
