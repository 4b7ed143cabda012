package cli

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/logging"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// demoScript has one step on each line: a "# heading", "read URI", "prompt NAME", or a tool and its arguments.
// A "!" before a tool lets it answer with an error.
//
//go:embed demo.txt
var demoScript string

func newDemoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Drive the real server on a throwaway garage, and show each call and reply",
		Args:  cobra.NoArgs,
		RunE:  runDemo,
	}
}

func runDemo(command *cobra.Command, _ []string) error {
	folder, err := os.MkdirTemp("", "qauto-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)

	// None of the user's settings may reach the server, or the demo could write to a real garage.
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(config.Names(), strings.ToUpper(name))
	})
	database := filepath.Join(folder, "garage.db")
	client, err := startSelf(command.Context(), env, "--env-file", os.DevNull, "--database", database)
	if err != nil {
		return err
	}
	defer client.Close()

	var script strings.Builder
	daysAgo := func(days int) string { return time.Now().AddDate(0, 0, -days).Format(time.DateOnly) }
	steps := template.Must(template.New("demo").Funcs(template.FuncMap{"daysAgo": daysAgo}).Parse(demoScript))
	if err := steps.Execute(&script, nil); err != nil {
		return err
	}
	out := command.OutOrStdout()
	fmt.Fprintln(out, "This is the real server on stdio, a real MCP client, and a garage that is deleted afterwards.")
	var last reply
	for line := range strings.Lines(script.String()) {
		step := strings.ReplaceAll(strings.TrimSpace(line), "$changeId", last.ChangeID)
		if err := demoStep(command.Context(), client, out, step, &last); err != nil {
			return err
		}
	}
	return nil
}

// demoStep leaves a tool's reply in last.
func demoStep(ctx context.Context, client *mcp.ClientSession, out io.Writer, step string, last *reply) error {
	switch verb, rest, _ := strings.Cut(step, " "); verb {
	case "", "#":
		fmt.Fprintln(out, step)
	case "read":
		fmt.Fprintln(out, ">", step)
		resource, err := client.ReadResource(ctx, &mcp.ReadResourceParams{URI: rest})
		if err != nil {
			return err
		}
		printExcerpt(out, resource.Contents[0].Text)
	case "prompt":
		fmt.Fprintln(out, ">", step)
		prompt, err := client.GetPrompt(ctx, &mcp.GetPromptParams{Name: rest})
		if err != nil {
			return err
		}
		printExcerpt(out, prompt.Messages[0].Content.(*mcp.TextContent).Text)
	default:
		tool, mayFail := strings.CutPrefix(verb, "!")
		fmt.Fprintln(out, ">", tool, logging.MaskJSON([]byte(rest)))
		reply, err := callTool(ctx, client, tool, json.RawMessage(rest))
		if err != nil {
			return err
		}
		*last = reply
		fmt.Fprintf(out, "< %s: %s\n", reply.Status, reply.Message)
		printExcerpt(out, string(reply.Data))
		switch {
		case tool == "get_fuel_report":
			fmt.Fprintln(out)
			return printReport(out, reply)
		case tool == "get_overview":
			return printAttention(out, reply)
		case !mayFail:
			return reply.failure()
		}
	}
	return nil
}

func printAttention(out io.Writer, reply reply) error {
	var overview models.Overview
	if err := reply.decode(&overview); err != nil {
		return err
	}
	fmt.Fprintln(out)
	for _, entry := range overview.Attention {
		fmt.Fprintf(out, "%-8s %s\n", entry.Kind, entry.Text)
	}
	return nil
}

func printExcerpt(out io.Writer, text string) {
	const width = 220
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			fmt.Fprintf(out, "  %s\n", words.Shorten(line, width))
		}
	}
}
