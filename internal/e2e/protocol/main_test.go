// Package protocol tests the two transports on the wire, as hosts really use and misuse them.
package protocol

import (
	"fmt"
	"testing"

	"qauto-mcp/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

type args = testkit.Args

const (
	driver      = "driver@example.com"
	noCars      = `"data":[]`
	newProtocol = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",` +
		`"io.modelcontextprotocol/clientCapabilities":{}}`
)

func initialize(id int, revision string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"initialize",`+
		`"params":{"protocolVersion":%q,"capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`, id, revision)
}

func call(id int, tool, arguments string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":%s}}`,
		id, tool, arguments)
}
