// Command qauto-mcp is an MCP server for QAuto, a garage and fuel log.
package main

import (
	"os"

	"qauto-mcp/internal/cli"
)

func main() { os.Exit(cli.Main()) }
