package protocol

import (
	"os"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/testkit"
)

func TestALogThatNobodyReadsBlocksNeitherRepliesNorTheExit(t *testing.T) {
	t.Parallel()
	unread, stderr, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer unread.Close()
	defer stderr.Close()
	command := testkit.Command(t, nil)
	command.Stderr = stderr
	c := testkit.Connect(t, &mcp.CommandTransport{Command: command}, "")
	for range testkit.Size(1000, 2000, 100_000) {
		result, err := c.CallTool(t.Context(), &mcp.CallToolParams{Name: "get_cars"})
		if err != nil || result.IsError {
			t.Fatal(result, err)
		}
	}
	if err := c.Close(); err != nil {
		t.Error(err)
	}
}
