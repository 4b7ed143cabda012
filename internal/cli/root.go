// Package cli is the command line. Results go to stdout, and all else to stderr.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/logging"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/server"
)

// Exit statuses.
const (
	exitDone = iota
	exitFailed
	exitUsage
)

// usageError is wrong usage or a bad setting.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// tell writes a line for the person, so that stdout has only what a script wants.
func tell(command *cobra.Command, format string, args ...any) {
	fmt.Fprintf(command.ErrOrStderr(), format+"\n", args...)
}

// Main runs the command that os.Args names, and returns the exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // the first signal asks for a clean end, and the second ends the process

	root := newRootCommand()
	// An error before a command starts comes from cobra, and means wrong arguments.
	started := false
	root.PersistentPreRunE = func(*cobra.Command, []string) error {
		started = true
		return server.Check()
	}

	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitDone
	}
	stderr := logging.NewQueue(os.Stderr, "text") // a full pipe must not keep the process alive
	defer stderr.Close()
	fmt.Fprintln(stderr, "qauto-mcp:", err)
	if !started {
		fmt.Fprintf(stderr, "See '%s --help'.\n", command.CommandPath())
	}
	_, wrongUsage := errors.AsType[usageError](err)
	if wrongUsage || !started || models.HasCode(err, models.InvalidInput) {
		return exitUsage
	}
	return exitFailed
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "qauto-mcp",
		Short: "An MCP server for QAuto: a garage and a fuel log",
		Long: "An MCP server for QAuto: a garage and a fuel log.\n\n" +
			"Without a command it serves MCP on stdio, from its own local garage or from the QAuto\n" +
			"that QAUTO_BASE_URL names. To see it work, run: qauto-mcp demo",
		Version:       version(),
		RunE:          runServe,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	addSettingFlags(root)
	addServeFlags(root)
	root.AddCommand(
		newServeCommand(),
		newOpenCommand(),
		newDemoCommand(),
		newCallCommand(),
		newAPICommand(),
		newReportCommand(),
		newImportCommand(),
		newExportCommand(),
		newBackupCommand(),
		newRestoreCommand(),
		newFinishRestoreCommand(),
		newUsersCommand(),
		newInspectCommand(),
		newInstallCommand(),
		newUninstallCommand(),
		newDoctorCommand(),
		newHealthCommand(),
		newVersionCommand(),
	)
	return root
}

// releaseVersion is set by the linker in a release build.
var releaseVersion string

func version() string {
	if releaseVersion != "" {
		return releaseVersion
	}
	if build, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(build.Main.Version, "v") {
		return strings.TrimPrefix(build.Main.Version, "v")
	}
	return "0.0.0-dev"
}

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		Run:   func(command *cobra.Command, _ []string) { fmt.Fprintln(command.OutOrStdout(), "qauto-mcp", version()) },
	}
}
