package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
)

// callInProcess starts the server inside this process, as it would run on stdio, and calls one tool.
// It goes through a real MCP client, so a command does exactly what an assistant's call does.
func callInProcess(command *cobra.Command, cfg config.Config, options *mcp.ClientOptions, tool string, arguments any) (reply, error) {
	cfg.HTTP = false
	services, mcpServer, err := openServer(command, quiet(cfg))
	if err != nil {
		return reply{}, err
	}
	defer func() { _ = services.Close() }() // every write is on disk before its reply
	transport, err := mcpServer.InProcess(command.Context())
	if err != nil {
		return reply{}, err
	}
	client, err := newMCPClient(options).Connect(command.Context(), transport, nil)
	if err != nil {
		return reply{}, err
	}
	answer, err := callTool(command.Context(), client, tool, arguments)
	_ = client.Close()
	for session := range mcpServer.Sessions() {
		_ = session.Wait() // a cancelled call may still be finishing a write
	}
	return answer, err
}

// connectToChild starts this binary as a host would.
func connectToChild(ctx context.Context, env []string, args ...string) (*mcp.ClientSession, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	var log bytes.Buffer
	child := exec.Command(self, append([]string{"serve", "--http=false"}, args...)...)
	child.Env, child.Stderr = env, &log
	session, err := newMCPClient(nil).Connect(ctx, &mcp.CommandTransport{Command: child}, nil)
	if err != nil {
		return nil, fmt.Errorf("the server did not start: %w\n%s", err, &log)
	}
	return session, nil
}

func newMCPClient(options *mcp.ClientOptions) *mcp.Client {
	return mcp.NewClient(&mcp.Implementation{Name: "qauto-mcp-cli", Version: version()}, options)
}

// reply is a tool's answer.
type reply struct {
	Status  string          `json:"status"`
	Message string          `json:"message"`
	Code    models.Code     `json:"code,omitempty"`
	Data    json.RawMessage `json:"data"`
	whole   []byte
}

// callTool returns a tool's reply, whether that says ok or error.
func callTool(ctx context.Context, client *mcp.ClientSession, tool string, arguments any) (reply, error) {
	params := &mcp.CallToolParams{Name: tool, Arguments: arguments}
	params.SetProgressToken(tool)
	result, err := client.CallTool(ctx, params)
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok && refusal.Code == jsonrpc.CodeInvalidParams {
		names, err := toolNames(ctx, client)
		return reply{}, cmp.Or(err, usagef("no tool %q is offered; MCP_TOOLSETS and MCP_READ_ONLY leave these: %s", tool, strings.Join(names, ", ")))
	}
	if err != nil {
		return reply{}, err
	}
	answer := reply{whole: []byte(result.Content[0].(*mcp.TextContent).Text)}
	err = json.Unmarshal(answer.whole, &answer)
	return answer, err
}

func toolNames(ctx context.Context, client *mcp.ClientSession) ([]string, error) {
	var names []string
	for tool, err := range client.Tools(ctx, nil) {
		if err != nil {
			return nil, err
		}
		names = append(names, tool.Name)
	}
	slices.Sort(names)
	return names, nil
}

// failure is the reply's message as an error, if the tool failed.
func (r reply) failure() error {
	if r.Status == "error" {
		return errors.New(r.Message)
	}
	return nil
}

// decode reads the data of a reply that succeeded.
func (r reply) decode(data any) error {
	if err := r.failure(); err != nil {
		return err
	}
	return json.Unmarshal(r.Data, data)
}

// printJSON prints the whole reply, and returns its failure.
func (r reply) printJSON(out io.Writer) error {
	var indented bytes.Buffer
	if err := json.Indent(&indented, r.whole, "", "  "); err != nil {
		return err
	}
	_, err := fmt.Fprintln(out, &indented)
	return errors.Join(r.failure(), err)
}
