package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"qauto-mcp/internal/inspect"
)

func newCallCommand() *cobra.Command {
	var flags targetFlags
	command := &cobra.Command{
		Use:   "call TOOL [name=value ...] [--url URL | -- COMMAND ...]",
		Short: "Call one tool of this or any other MCP server, and print its reply",
		Example: "  qauto-mcp call add_car brand=BMW model=X5 mileage=84000\n" +
			"  qauto-mcp call get_cars --url http://127.0.0.1:8000/mcp\n" +
			"  qauto-mcp call add a=1 b=2 -- uv run main.py",
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error { return runCall(command, &flags, args) },
	}
	flags.addTo(command)
	return command
}

func runCall(command *cobra.Command, flags *targetFlags, args []string) error {
	// What follows -- is a server's command, unless it is the tool's name or a name=value.
	var program []string
	if dash := command.ArgsLenAtDash(); dash > 0 && (dash == len(args) || !isArgument(args[dash])) {
		args, program = args[:dash], args[dash:]
	}
	tool := args[0]
	isProgram := func(arg string) bool { return !isArgument(arg) }
	if i := slices.IndexFunc(args[1:], isProgram); i >= 0 && program == nil && !command.Flag("url").Changed {
		return usagef("argument %d must be name=value; to call another server, %v", i+1, errNoProgram)
	}
	arguments, err := parseArguments(args[1:])
	if err != nil {
		return err
	}
	target, err := flags.target(command, program)
	if err != nil {
		return err
	}
	if target != nil {
		return flags.withSignIn(command, target, func(ctx context.Context) error {
			return inspect.Call(ctx, target, tool, arguments, command.OutOrStdout())
		})
	}
	cfg, err := loadConfig(command)
	if err != nil {
		return err
	}
	var answer reply
	err = withOwnServer(command, cfg, nil, func(client *mcp.ClientSession) error {
		// Every value goes as a string, and our own server converts it as the tool's schema directs.
		answer, err = callTool(command.Context(), client, tool, arguments)
		return err
	})
	if err != nil {
		return err
	}
	return answer.printJSON(command.OutOrStdout())
}

// isArgument tells name=value from a program, whose path may have an equals sign too.
func isArgument(text string) bool {
	name, _, found := strings.Cut(text, "=")
	return found && !strings.ContainsAny(name, `/\`)
}

// parseArguments names a wrong argument by its position, because its text may be a password.
func parseArguments(pairs []string) (map[string]string, error) {
	arguments := map[string]string{}
	for i, pair := range pairs {
		name, value, found := strings.Cut(pair, "=")
		if _, twice := arguments[name]; !found || name == "" || twice {
			return nil, usagef("argument %d must be name=value, with a name not given before", i+1)
		}
		arguments[name] = value
	}
	return arguments, nil
}
