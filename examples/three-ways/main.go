// Command three-ways is an MCP server whose one tool, add_car, is described in one of the lecture's three ways.
// docs/three-ways.md compares them.
package main

import (
	"context"
	"log"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var ways = map[string]func(*mcp.Server, *garage){"long": describeLong, "plain": describePlain, "typed": describeTyped}

func main() {
	if len(os.Args) != 2 || ways[os.Args[1]] == nil {
		log.Fatal("name one way: long, plain or typed")
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "qauto", Version: "1.0.0"}, nil)
	server.AddResource(catalogResource, readCatalog)
	ways[os.Args[1]](server, &garage{})
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
