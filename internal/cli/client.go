package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
)

const startTimeout = time.Minute

// withOwnServer starts the server inside this process, as it would run on stdio, and gives work a client of it.
// That is a real MCP client, so a command does exactly what an assistant's call does.
func withOwnServer(
	command *cobra.Command, cfg config.Config, options *mcp.ClientOptions, work func(*mcp.ClientSession) error,
) error {
	cfg.HTTP = false
	services, mcpServer, err := openServer(command, quiet(cfg))
	if err != nil {
		return err
	}
	defer func() { _ = services.Close() }() // every write is on disk before its reply
	transport, err := mcpServer.InProcess(command.Context())
	if err != nil {
		return err
	}
	client, err := newMCPClient(options).Connect(command.Context(), transport, nil)
	if err != nil {
		return err
	}
	err = work(client)
	_ = client.Close()
	for session := range mcpServer.Sessions() {
		_ = session.Wait() // a cancelled call may still be finishing a write
	}
	return err
}

// startSelf starts this binary as a host would.
func startSelf(ctx context.Context, env []string, args ...string) (*mcp.ClientSession, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	client, err := startServer(ctx, self, append([]string{"serve", "--http=false"}, args...), env)
	if err != nil {
		return nil, fmt.Errorf("the server did not start: %w", err)
	}
	return client, nil
}

// startServer starts a program, and connects to it on stdio. Closing the client ends the program.
func startServer(ctx context.Context, program string, args, env []string) (*mcp.ClientSession, error) {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	var log bytes.Buffer
	server := exec.Command(program, args...)
	server.Env, server.Stderr = env, &log
	client, err := newMCPClient(nil).Connect(ctx, &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		lines := strings.Split(strings.TrimSpace(log.String()), "\n")
		return nil, fmt.Errorf("%w\nThe end of its stderr:\n%s", err, strings.Join(lines[max(0, len(lines)-5):], "\n"))
	}
	return client, nil
}

func newMCPClient(options *mcp.ClientOptions) *mcp.Client {
	return mcp.NewClient(&mcp.Implementation{Name: "qauto-mcp-cli", Version: version()}, options)
}

// reply is a tool's answer.
type reply struct {
	Status   string          `json:"status"`
	Message  string          `json:"message"`
	ChangeID string          `json:"changeId,omitempty"`
	Code     models.Code     `json:"code,omitempty"`
	Data     json.RawMessage `json:"data"`
	// Facts are for the page, which words them itself.
	Facts any `json:"facts,omitempty"`
	// whole is the JSON as it came, with the fields that are not listed here.
	whole []byte
}

// callTool returns a tool's reply, whether that says ok or error.
func callTool(ctx context.Context, client *mcp.ClientSession, tool string, arguments any) (reply, error) {
	params := &mcp.CallToolParams{Name: tool, Arguments: arguments, Meta: mcp.Meta{models.FactsKey: true}}
	params.SetProgressToken(tool)
	result, err := client.CallTool(ctx, params)
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok && refusal.Code == jsonrpc.CodeInvalidParams {
		names, err := toolNames(ctx, client)
		if err != nil {
			return reply{}, err
		}
		offered := strings.Join(names, ", ")
		return reply{}, usagef("no tool %q is offered; MCP_TOOLSETS and MCP_READ_ONLY leave these: %s", tool, offered)
	}
	if err != nil {
		return reply{}, err
	}
	answer := reply{whole: []byte(result.Content[0].(*mcp.TextContent).Text), Facts: result.Meta[models.FactsKey]}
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
