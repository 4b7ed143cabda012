// Command qauto-starter is a small MCP server for QAuto, on stdio.
package main

import (
	"context"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-starter/config"
	"qauto-starter/server"
)

// Stdout belongs to the protocol, so never use fmt.Println here. The log package writes to stderr.
func main() {
	cfg, err := config.Load()
	if err != nil {
		log.Fatal(err)
	}
	if err := server.Run(context.Background(), cfg, &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
