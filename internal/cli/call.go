package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"qauto-mcp/internal/inspect"
	"qauto-mcp/internal/models"
)

func newCallCommand() *cobra.Command {
	var flags targetFlags
	command := &cobra.Command{
		Use:   "call TOOL [name=value ...] [--url URL | -- COMMAND ...]",
		Short: "Call one tool of this or any other MCP server, and print its reply",
		Example: "  qauto-mcp call add_car brand=BMW model=X5 mileage=84000\n  qauto-mcp call get_cars --url http://127.0.0.1:8000/mcp\n" +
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
	if dash := command.ArgsLenAtDash(); dash > 0 && (dash == len(args) || !strings.Contains(args[dash], "=")) {
		args, program = args[:dash], args[dash:]
	}
	arguments := map[string]string{}
	for i, pair := range args[1:] {
		name, value, ok := strings.Cut(pair, "=")
		if _, twice := arguments[name]; !ok || name == "" || twice {
			return usagef("argument %d must be name=value, with a name not given before", i+1) // not quoted: it may be a password
		}
		arguments[name] = value
	}
	target, err := flags.target(command, program)
	if err != nil {
		return err
	}
	if target != nil {
		return flags.use(command, target, func(ctx context.Context) error {
			return inspect.Call(ctx, target, args[0], arguments, command.OutOrStdout())
		})
	}
	cfg, err := loadConfig(command)
	if err != nil {
		return err
	}
	// Every value goes as a string, and our own server converts it as the tool's schema directs.
	reply, err := callInProcess(command, cfg, nil, args[0], arguments)
	if err != nil {
		return err
	}
	return reply.printJSON(command.OutOrStdout())
}

// toolCommand is a command that calls one tool, with a flag for each argument.
type toolCommand struct {
	*cobra.Command
	tool string
	// flags holds the flag of each argument.
	flags  map[string]*pflag.Flag
	asJSON *bool
}

func newToolCommand(tool string, command *cobra.Command) toolCommand {
	// An argument's own spelling works too: --dateOrder for --date-order.
	command.Flags().SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName { return pflag.NormalizedName(flagName(name)) })
	asJSON := command.Flags().Bool("json", false, "print the tool's reply")
	return toolCommand{Command: command, tool: tool, flags: map[string]*pflag.Flag{}, asJSON: asJSON}
}

func (c toolCommand) text(argument, usage string) {
	c.Flags().String(argument, "", usage)
	c.flags[argument] = c.Flags().Lookup(argument)
}

func (c toolCommand) toggle(argument, usage string) {
	c.Flags().Bool(argument, false, usage)
	c.flags[argument] = c.Flags().Lookup(argument)
}

func (c toolCommand) carAndDates() {
	c.text("car", "only this `CAR`, by name or id")
	c.text("from", "from `DATE`, as YYYY-MM-DD")
	c.text("to", "up to and including `DATE`")
}

// call calls the tool with the flags that were given, and with path if it is not empty.
func (c toolCommand) call(path string) (reply, error) {
	arguments := c.arguments(slices.Collect(maps.Keys(c.flags))...)
	arguments["path"] = path
	return c.callTool(c.tool, arguments)
}

// arguments returns those of the named arguments whose flags were given.
func (c toolCommand) arguments(names ...string) map[string]string {
	given := map[string]string{}
	for _, name := range names {
		if flag := c.flags[name]; flag.Changed {
			given[name] = flag.Value.String()
		}
	}
	return given
}

func (c toolCommand) callTool(tool string, arguments map[string]string) (reply, error) {
	cfg, err := loadConfig(c.Command)
	if err != nil {
		return reply{}, err
	}
	// Toolsets and the folder for files limit a model; this is the user.
	cfg.Toolsets, cfg.CommandLine = models.DefaultToolsets(false), true
	bar := newProgressBar(c.Name())
	options := &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, notice *mcp.ProgressNotificationClientRequest) {
			bar.ChangeMax(int(notice.Params.Total))
			_ = bar.Set(int(notice.Params.Progress)) // the work goes on without its bar
		},
	}
	answer, err := callInProcess(c.Command, cfg, options, tool, arguments)
	if err != nil && c.Context().Err() != nil {
		err = interrupted(bar)
	}
	return answer, err
}

// run calls the tool and shows its reply: as JSON if that was asked for, or else with show.
func (c toolCommand) run(path string, show func(io.Writer, reply) error) error {
	reply, err := c.call(path)
	if err != nil {
		return err
	}
	if *c.asJSON {
		return reply.printJSON(c.OutOrStdout())
	}
	return c.withFlagNames(show(c.OutOrStdout(), reply))
}

// withFlagNames tells which flags stand for the arguments that a tool's message names.
func (c toolCommand) withFlagNames(err error) error {
	if err == nil {
		return nil
	}
	var flags []string
	for _, word := range regexp.MustCompile(`\w+`).FindAllString(err.Error(), -1) {
		if flag, ok := c.flags[word]; ok && flag.Name != word && !strings.Contains(err.Error()+strings.Join(flags, " "), "--"+flag.Name) {
			flags = append(flags, word+" is --"+flag.Name)
		}
	}
	if len(flags) == 0 {
		return err
	}
	return errors.New(err.Error() + " (Here " + strings.Join(flags, ", ") + ".)")
}

var capitalLetter = regexp.MustCompile(`[A-Z]`)

func flagName(argument string) string {
	return strings.ToLower(capitalLetter.ReplaceAllString(argument, "-$0"))
}

// newProgressBar counts in any case, and draws on stderr only if that is a terminal.
func newProgressBar(title string) *progressbar.ProgressBar {
	out := io.Discard
	if isTerminal(os.Stderr) {
		out = os.Stderr
	}
	return progressbar.NewOptions(0, progressbar.OptionSetDescription(title), progressbar.OptionShowCount(),
		progressbar.OptionSetWriter(out), progressbar.OptionClearOnFinish())
}

// interrupted ends the bar, and says how far the work had got.
func interrupted(bar *progressbar.ProgressBar) error {
	state := bar.State()
	if state.Max == 0 {
		return errors.New("interrupted; it is safe to run the same command again")
	}
	_ = bar.Finish()
	return fmt.Errorf("interrupted after sending %d of %d fills (the local garage stores a whole import or nothing); "+
		"run the same command again to add what is missing, and nothing is added twice",
		state.CurrentNum, state.Max)
}
