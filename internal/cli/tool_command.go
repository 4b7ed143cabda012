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
	"unicode"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"qauto-mcp/internal/models"
)

// toolCommand is a command that calls one tool, with a flag for each argument.
type toolCommand struct {
	*cobra.Command
	tool string
	// flags holds the flag of each argument.
	flags map[string]*pflag.Flag
	// always holds the arguments that no flag gives.
	always map[string]string
	asJSON *bool
}

func newToolCommand(tool string, command *cobra.Command) toolCommand {
	command.Flags().SetNormalizeFunc(kebabCase)
	asJSON := command.Flags().Bool("json", false, "print the tool's reply")
	return toolCommand{
		Command: command, tool: tool, flags: map[string]*pflag.Flag{}, always: map[string]string{}, asJSON: asJSON,
	}
}

// kebabCase gives the argument dateOrder the flag --date-order. A user may type either spelling.
func kebabCase(_ *pflag.FlagSet, argument string) pflag.NormalizedName {
	var name strings.Builder
	for _, letter := range argument {
		if unicode.IsUpper(letter) {
			name.WriteByte('-')
		}
		name.WriteRune(unicode.ToLower(letter))
	}
	return pflag.NormalizedName(name.String())
}

func (c toolCommand) stringFlag(argument, usage string) {
	c.Flags().String(argument, "", usage)
	c.flags[argument] = c.Flags().Lookup(argument)
}

func (c toolCommand) boolFlag(argument, usage string) {
	c.Flags().Bool(argument, false, usage)
	c.flags[argument] = c.Flags().Lookup(argument)
}

func (c toolCommand) carAndDateFlags() {
	c.stringFlag("car", "only this `CAR`, by name or id")
	c.stringFlag("from", "from `DATE`, as YYYY-MM-DD")
	c.stringFlag("to", "up to and including `DATE`")
}

// arguments returns the arguments whose flags were given: all of them, or only the named ones.
func (c toolCommand) arguments(only ...string) map[string]string {
	given := maps.Clone(c.always)
	for name, flag := range c.flags {
		if flag.Changed {
			given[name] = flag.Value.String()
		}
	}
	maps.DeleteFunc(given, func(name, _ string) bool { return len(only) > 0 && !slices.Contains(only, name) })
	return given
}

// run calls the tool with the flags, and with path if there is one.
// It prints the reply as JSON if asked to, or else with show.
func (c toolCommand) run(path string, show func(io.Writer, reply) error) error {
	arguments := c.arguments()
	if path != "" {
		arguments["path"] = path
	}
	var answer reply
	err := c.withClient(func(client *mcp.ClientSession) (err error) {
		answer, err = callTool(c.Context(), client, c.tool, arguments)
		return err
	})
	if err != nil {
		return err
	}
	if *c.asJSON {
		return answer.printJSON(c.OutOrStdout())
	}
	return c.withFlagNames(show(c.OutOrStdout(), answer))
}

// withClient runs work on our own server, and shows the progress of its calls.
func (c toolCommand) withClient(work func(*mcp.ClientSession) error) error {
	cfg, err := loadConfig(c.Command)
	if err != nil {
		return err
	}
	// The toolsets and the folder for files are limits for a model, not for the user.
	cfg.Toolsets, cfg.CommandLine = personsToolsets(), true
	bar := newProgressBar(c.Name())
	options := &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, notice *mcp.ProgressNotificationClientRequest) {
			bar.ChangeMax(int(notice.Params.Total))
			_ = bar.Set(int(notice.Params.Progress)) // the work goes on without its bar
		},
	}
	err = withOwnServer(c.Command, cfg, options, work)
	if err != nil && c.Context().Err() != nil {
		return interrupted(bar)
	}
	return err
}

// personsToolsets are the tools of a command that a person uses without a model.
func personsToolsets() []string {
	return append(models.DefaultToolsets(false), string(models.TripTools))
}

var identifier = regexp.MustCompile(`\w+`)

// withFlagNames tells which flags stand for the arguments that a tool's message names.
// It looks only for the arguments' names, so a message may be worded in any way.
func (c toolCommand) withFlagNames(err error) error {
	if err == nil {
		return nil
	}
	var notes []string
	for _, word := range identifier.FindAllString(err.Error(), -1) {
		flag, isArgument := c.flags[word]
		if !isArgument || flag.Name == word {
			continue
		}
		if note := word + " is --" + flag.Name; !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	if len(notes) == 0 {
		return err
	}
	return fmt.Errorf("%w (Here %s.)", err, strings.Join(notes, ", "))
}

// newProgressBar always counts, but draws only if stderr is a terminal.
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
