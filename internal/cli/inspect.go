package cli

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/app"
	"qauto-mcp/internal/inspect"
	"qauto-mcp/internal/logging"
	"qauto-mcp/internal/server"
	"qauto-mcp/internal/wording"
)

type inspectFlags struct {
	asJSON, strict bool
	url            string
	headers        []string
	timeout        time.Duration
}

func newInspectCommand() *cobra.Command {
	var flags inspectFlags
	command := &cobra.Command{
		Use:   "inspect [--url URL | -- COMMAND ...]",
		Short: "Show what a model sees of this or any other MCP server, and what weakens it",
		Example: "  qauto-mcp inspect\n  qauto-mcp inspect --strict -- uv run main.py\n" +
			"  qauto-mcp inspect --url http://127.0.0.1:8000/mcp --header 'X-Api-Key: ...'",
		RunE: flags.run,
	}
	command.Flags().BoolVar(&flags.asJSON, "json", false, "print the report as JSON")
	command.Flags().BoolVar(&flags.strict, "strict", false, "exit with status 1 if there is a finding")
	command.Flags().StringVar(&flags.url, "url", "", "inspect the Streamable HTTP server at `URL`")
	command.Flags().StringArrayVar(&flags.headers, "header", nil, "with --url, send this `'Name: value'`; may be repeated")
	command.Flags().DurationVar(&flags.timeout, "timeout", 30*time.Second, "give up after this `TIME`")
	return command
}

func (f *inspectFlags) run(command *cobra.Command, args []string) error {
	report, err := f.gather(command, args)
	if err != nil {
		return err
	}
	write := report.WriteText
	if f.asJSON {
		write = report.WriteJSON
	}
	if err := write(command.OutOrStdout()); err != nil || !f.strict || len(report.Findings) == 0 {
		return err
	}
	return fmt.Errorf("%s, and --strict allows none", wording.Count(len(report.Findings), "finding"))
}

func (f *inspectFlags) gather(command *cobra.Command, args []string) (inspect.Report, error) {
	ctx, cancel := context.WithTimeout(command.Context(), f.timeout)
	defer cancel()
	// An empty URL or command usually comes from an unset variable in a script.
	// Inspecting this server instead would make --strict pass by mistake.
	hasURL, hasCommand := command.Flag("url").Changed, command.ArgsLenAtDash() >= 0 || len(args) > 0
	switch {
	case hasCommand && (command.ArgsLenAtDash() != 0 || len(args) == 0):
		return inspect.Report{}, usagef("put the server's command after --, as in: inspect -- python main.py; or give --url URL")
	case hasCommand && hasURL:
		return inspect.Report{}, usagef("give either --url or a command, not both")
	case len(f.headers) > 0 && !hasURL:
		return inspect.Report{}, usagef("--header needs --url")
	case f.timeout <= 0:
		return inspect.Report{}, usagef("--timeout must be above zero, such as 2m")
	case hasCommand:
		return inspect.Command(ctx, args[0], args[1:]...)
	case hasURL:
		return f.inspectURL(ctx)
	}
	return inspectSelf(ctx, command)
}

// inspectURL quotes neither a bad URL nor a bad header, since they may hold a password.
func (f *inspectFlags) inspectURL(ctx context.Context) (inspect.Report, error) {
	endpoint, err := url.Parse(f.url)
	if err != nil || endpoint.Host == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https" {
		return inspect.Report{}, usagef("--url must start with http:// or https://, as in http://127.0.0.1:8000/mcp")
	}
	header := http.Header{}
	for i, line := range f.headers {
		name, value, ok := strings.Cut(line, ":")
		if !ok || name == "" || strings.ContainsAny(name, " \t") || strings.ContainsAny(line, "\r\n") {
			return inspect.Report{}, usagef("--header number %d must be 'Name: value', on one line", i+1)
		}
		header.Add(name, strings.TrimSpace(value))
	}
	return inspect.URL(ctx, endpoint, header)
}

// inspectSelf opens no service, and so no garage: the lists depend on the settings alone.
func inspectSelf(ctx context.Context, command *cobra.Command) (inspect.Report, error) {
	cfg, err := loadConfig(command)
	if err != nil {
		return inspect.Report{}, err
	}
	log := logging.New(command.ErrOrStderr(), cfg.LogFormat, quiet(cfg).LogLevel)
	transport, err := server.New(&app.App{Config: cfg, Log: log}, version(), log).InProcess(ctx)
	if err != nil {
		return inspect.Report{}, err
	}
	return inspect.Server(ctx, transport)
}
