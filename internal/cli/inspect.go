package cli

import (
	"bytes"
	"cmp"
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
	asJSON, onlyFindings, all, strict bool
	failOn, against, from, sarif      string
	ignored                           []string
}

func newInspectCommand() *cobra.Command {
	var flags inspectFlags
	command := &cobra.Command{
		Use:   "inspect [--url URL | --from FILE | -- COMMAND ...]",
		Short: "Show what a model sees of this or any other MCP server, and what weakens it",
		Example: "  qauto-mcp inspect\n  qauto-mcp inspect --findings --fail-on warning -- uv run main.py\n" +
			"  qauto-mcp inspect --url http://127.0.0.1:8000/mcp --header 'X-Api-Key: ...'\n" +
			"  qauto-mcp inspect --from tools.json --sarif findings.sarif",
		RunE: flags.run,
	}
	flags.addTo(command)
	command.Flags().BoolVar(&flags.asJSON, "json", false, "print the report as JSON")
	command.Flags().BoolVar(&flags.onlyFindings, "findings", false, "print the findings without the lists")
	command.Flags().BoolVar(&flags.all, "all", false, "print every place of a finding, and not only the first few")
	command.Flags().StringVar(&flags.from, "from", "",
		"read a saved tools/list result or --json report from `FILE` (- for stdin), and start no server")
	command.Flags().StringVar(&flags.sarif, "sarif", "", "also write the findings to `FILE` as SARIF, for code scanning")
	command.Flags().BoolVar(&flags.strict, "strict", false, "exit with status 1 if there is a finding")
	command.Flags().StringVar(&flags.failOn, "fail-on", "",
		"exit with status 1 on a finding of this `LEVEL` or worse: error, warning, hint")
	command.Flags().StringSliceVar(&flags.ignored, "ignore", nil, "leave out the findings of this `RULE`; may be repeated")
	command.Flags().StringVar(&flags.against, "against", "",
		"show what changed since the --json report in `FILE`; exit with status 1 if a caller would break")
	return command
}

func (f *inspectFlags) run(command *cobra.Command, args []string) error {
	if err := f.check(command, args); err != nil {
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
	report.AllPlaces = f.all
	if err := f.writeSARIF(report, args); err != nil {
		return err
	}
	if err := f.write(command.OutOrStdout(), report); err != nil {
		return err
	}
	return f.verdict(report)
}

func (f *inspectFlags) check(command *cobra.Command, args []string) error {
	namesServer := len(args) > 0 || command.Flag("url").Changed || len(f.headers) > 0 || hasSettingFlags(command)
	if command.Flag("from").Changed && namesServer {
		return usagef("--from starts no server, so it takes no --url, --header, command or setting")
	}
	if command.Flag("sarif").Changed && (f.sarif == "" || f.sarif == "-") {
		return usagef("--sarif needs the name of a file to write")
	}
	for _, input := range append([]string{f.from, f.against}, args...) {
		if isSameFile(f.sarif, input) {
			return usagef("--sarif would replace %s; give it another name", input)
		}
	}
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
	report, err := readReport(command, "against", f.against)
	return &report, err
}

// readReport reads the file that a flag names.
func readReport(command *cobra.Command, flag, path string) (inspect.Report, error) {
	from := command.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return inspect.Report{}, usagef("--%s needs a file saved from tools/list or inspect --json: %w", flag, err)
		}
		defer file.Close()
		from = file
	}
	report, err := inspect.ReadReport(from)
	if err != nil {
		return inspect.Report{}, usagef("--%s %s: %w", flag, path, err)
	}
	return report, nil
}

func (f *inspectFlags) inspect(command *cobra.Command, args []string) (report inspect.Report, err error) {
	if command.Flag("from").Changed {
		return readReport(command, "from", f.from)
	}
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

// writeSARIF puts the findings in the file that was read, or else in the server's script.
// With neither, the SARIF file is the only one at hand.
func (f *inspectFlags) writeSARIF(report inspect.Report, program []string) error {
	if f.sarif == "" {
		return nil
	}
	source, _ := lists.Find(append([]string{f.from}, lists.Page(program, 1, len(program))...), func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.Mode().IsRegular()
	})
	var out bytes.Buffer
	if err := report.WriteSARIF(&out, version(), cmp.Or(source, f.sarif)); err != nil {
		return err
	}
	return os.WriteFile(f.sarif, out.Bytes(), 0o666)
}

func isSameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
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
