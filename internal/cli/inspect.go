package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/app"
	"qauto-mcp/internal/inspect"
	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/server"
	"qauto-mcp/internal/words"
)

type inspectFlags struct {
	targetFlags
	asJSON, onlyFindings, strict bool
	failOn, against              string
	ignored                      []string
}

func newInspectCommand() *cobra.Command {
	var flags inspectFlags
	command := &cobra.Command{
		Use:   "inspect [--url URL | -- COMMAND ...]",
		Short: "Show what a model sees of this or any other MCP server, and what weakens it",
		Example: "  qauto-mcp inspect\n  qauto-mcp inspect --findings --fail-on warning -- uv run main.py\n" +
			"  qauto-mcp inspect --url http://127.0.0.1:8000/mcp --header 'X-Api-Key: ...'",
		RunE: flags.run,
	}
	flags.addTo(command)
	command.Flags().BoolVar(&flags.asJSON, "json", false, "print the report as JSON")
	command.Flags().BoolVar(&flags.onlyFindings, "findings", false, "print the findings without the lists")
	command.Flags().BoolVar(&flags.strict, "strict", false, "exit with status 1 if there is a finding")
	command.Flags().StringVar(&flags.failOn, "fail-on", "",
		"exit with status 1 on a finding of this `LEVEL` or worse: error, warning, hint")
	command.Flags().StringSliceVar(&flags.ignored, "ignore", nil, "leave out the findings of this `RULE`; may be repeated")
	command.Flags().StringVar(&flags.against, "against", "",
		"show what changed since the --json report in `FILE`; exit with status 1 if a caller would break")
	return command
}

func (f *inspectFlags) run(command *cobra.Command, args []string) error {
	if err := f.check(command); err != nil {
		return err
	}
	earlier, err := f.earlierReport(command)
	if err != nil {
		return err
	}
	report, err := f.inspect(command, args)
	if err != nil {
		return err
	}
	report.Findings = slices.DeleteFunc(report.Findings, func(found inspect.Finding) bool {
		return slices.Contains(f.ignored, found.Rule)
	})
	if earlier != nil {
		report.Changes = inspect.Compare(*earlier, report)
	}
	if err := f.write(command.OutOrStdout(), report); err != nil {
		return err
	}
	return f.verdict(report)
}

func (f *inspectFlags) check(command *cobra.Command) error {
	if command.Flag("fail-on").Changed && !slices.Contains(inspect.Severities(), inspect.Severity(f.failOn)) {
		return usagef("--fail-on must be error, warning or hint")
	}
	for _, rule := range f.ignored {
		if !slices.Contains(inspect.RuleNames(), rule) {
			return usagef("--ignore: there is no rule %q; the rules are %s", rule, strings.Join(inspect.RuleNames(), ", "))
		}
	}
	return nil
}

// earlierReport is nil without --against.
func (f *inspectFlags) earlierReport(command *cobra.Command) (*inspect.Report, error) {
	if !command.Flag("against").Changed {
		return nil, nil
	}
	file, err := os.Open(f.against)
	if err != nil {
		return nil, usagef("--against needs a report saved with inspect --json: %w", err)
	}
	defer file.Close()
	report, err := inspect.ReadReport(file)
	if err != nil {
		return nil, usagef("--against %s: %w", f.against, err)
	}
	return &report, nil
}

func (f *inspectFlags) inspect(command *cobra.Command, args []string) (report inspect.Report, err error) {
	var program []string
	if command.ArgsLenAtDash() == 0 {
		program = append([]string{}, args...)
	} else if len(args) > 0 {
		return report, errNoProgram
	}
	target, err := f.target(command, program)
	if err == nil && target == nil {
		target, err = ownServer(command)
	}
	if err != nil {
		return report, err
	}
	err = f.withSignIn(command, target, func(ctx context.Context) error {
		report, err = inspect.Inspect(ctx, target)
		return err
	})
	return report, err
}

func (f *inspectFlags) write(out io.Writer, report inspect.Report) error {
	switch {
	case f.asJSON && f.onlyFindings:
		return report.WriteFindingsJSON(out)
	case f.asJSON:
		return report.WriteJSON(out)
	case f.onlyFindings || f.against != "":
		return report.WriteFindings(out)
	}
	return report.WriteText(out)
}

// verdict is the error that makes the exit status 1, if the flags ask for one.
func (f *inspectFlags) verdict(report inspect.Report) error {
	var failures []error
	level := inspect.Severity(f.failOn)
	serious := lists.Filter(report.Findings, func(found inspect.Finding) bool { return found.Severity.AtLeast(level) })
	switch {
	case f.strict && len(report.Findings) > 0:
		failures = append(failures, fmt.Errorf("%s, and --strict allows none", words.Count(len(report.Findings), "finding")))
	case f.failOn != "" && len(serious) > 0:
		count := words.Count(len(serious), "finding")
		failures = append(failures, fmt.Errorf("%s that --fail-on %s does not allow", count, f.failOn))
	}
	breaking := lists.Filter(report.Changes, func(change inspect.Change) bool { return change.Breaking })
	if len(breaking) > 0 {
		count := words.Count(len(breaking), "change")
		failures = append(failures, fmt.Errorf("%s since %s would break a caller", count, f.against))
	}
	return errors.Join(failures...)
}

// ownServer opens no service, and so no garage: the lists depend on the settings alone.
func ownServer(command *cobra.Command) (inspect.Target, error) {
	cfg, err := loadConfig(command)
	if err != nil {
		return nil, err
	}
	log := newLogger(command, quiet(cfg))
	transport, err := server.New(&app.App{Config: cfg, Log: log}, version(), log).InProcess(command.Context())
	return inspect.Connected{Transport: transport}, err
}
