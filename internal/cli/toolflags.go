package cli

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"unicode"

	"qauto-mcp/internal/models"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// toolCommand is a command that calls one tool, with a flag for each argument.
type toolCommand struct {
	*cobra.Command
	tool string
	// flags holds the flag of each argument.
	flags map[string]*pflag.Flag
}

func newToolCommand(tool string, command *cobra.Command) toolCommand {
	// An argument's own spelling works too: --dateOrder for --date-order.
	command.Flags().SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName { return pflag.NormalizedName(flagName(name)) })
	return toolCommand{Command: command, tool: tool, flags: map[string]*pflag.Flag{}}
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
	cfg, err := loadConfig(c.Command)
	if err != nil {
		return reply{}, err
	}
	// Toolsets and the folder for files limit a model; this is the user.
	cfg.Toolsets, cfg.CommandLine = models.DefaultToolsets(), true
	progress := &progressBar{title: c.Name()}
	client, err := connectInProcess(c.Command, quiet(cfg), &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, notice *mcp.ProgressNotificationClientRequest) {
			progress.set(int(notice.Params.Progress), int(notice.Params.Total))
		},
	})
	if err != nil {
		return reply{}, err
	}
	defer client.Close()

	arguments := map[string]string{"path": path}
	for argument, flag := range c.flags {
		if flag.Changed {
			arguments[argument] = flag.Value.String()
		}
	}
	answer, err := client.call(c.Context(), c.tool, arguments)
	if err != nil && c.Context().Err() != nil {
		err = progress.interrupted()
	}
	return answer, err
}

// withFlagNames tells which flags stand for the arguments that a tool's message names.
func (c toolCommand) withFlagNames(err error) error {
	if err == nil {
		return nil
	}
	var flags []string
	for _, word := range regexp.MustCompile(`\w+`).FindAllString(err.Error(), -1) {
		if flag, ok := c.flags[word]; ok && flag.Name != word && !strings.Contains(strings.Join(flags, " "), flag.Name) {
			flags = append(flags, word+" is --"+flag.Name)
		}
	}
	if len(flags) == 0 {
		return err
	}
	return errors.New(err.Error() + " (Here " + strings.Join(flags, ", ") + ".)")
}

func flagName(argument string) string {
	var name strings.Builder
	for _, r := range argument {
		if unicode.IsUpper(r) {
			name.WriteByte('-')
		}
		name.WriteRune(unicode.ToLower(r))
	}
	return name.String()
}
