package cli

import (
	"strings"

	"github.com/spf13/cobra"
)

func newCallCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "call TOOL [name=value ...]",
		Short:   "Call one tool through a real MCP client, and print its reply",
		Example: "  qauto-mcp call add_car brand=BMW model=X5 mileage=84000\n  qauto-mcp call get_cars",
		Args:    cobra.MinimumNArgs(1),
		RunE:    runCall,
	}
}

func runCall(command *cobra.Command, args []string) error {
	// Every value goes as a string, and the server converts it as the tool's schema directs.
	arguments := map[string]string{}
	for i, pair := range args[1:] {
		name, value, ok := strings.Cut(pair, "=")
		if _, twice := arguments[name]; !ok || name == "" || twice {
			return usagef("argument %d must be name=value, with a name not given before", i+1) // not quoted: it may be a password
		}
		arguments[name] = value
	}
	cfg, err := loadConfig(command)
	if err != nil {
		return err
	}
	client, err := connectInProcess(command, quiet(cfg), nil)
	if err != nil {
		return err
	}
	defer client.Close()

	reply, err := client.call(command.Context(), args[0], arguments)
	if err != nil {
		return err
	}
	return reply.printJSON(command.OutOrStdout())
}
