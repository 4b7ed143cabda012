package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/app"
	"qauto-mcp/internal/config"
	"qauto-mcp/internal/logging"
)

func newUsersCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "users",
		Short: "Manage the accounts of the local garage",
		Long: "Manage the accounts of the local garage.\n\n" +
			"Run these with the server's QAUTO_DATABASE. They take effect at once, also on running servers.",
		// Without these two, cobra answers a misspelt command with the help text and a success.
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(
		newUsersListCommand(),
		newUsersAddCommand(),
		newUsersPasswdCommand(),
		newUsersSignOutCommand(),
		newUsersResetCommand(),
		newUsersDeleteCommand(),
		newUsersAdoptCommand(),
	)
	return command
}

// withUsers runs work on a garage that exists.
func withUsers(command *cobra.Command, work func(app.Users) error) error {
	cfg, err := loadConfig(command)
	if err != nil {
		return err
	}
	return withUsersOf(command, cfg, work)
}

func withUsersOf(command *cobra.Command, cfg config.Config, work func(app.Users) error) error {
	if err := app.RequireGarage(cfg); err != nil {
		return err
	}
	return withAnyUsers(command, cfg, work)
}

// withAnyUsers makes the garage if there is none yet.
func withAnyUsers(command *cobra.Command, cfg config.Config, work func(app.Users) error) error {
	users, err := app.OpenUsers(command.Context(), cfg, logging.New(command.ErrOrStderr(), cfg.LogFormat, quiet(cfg).LogLevel))
	if err != nil {
		return err
	}
	return errors.Join(work(users), users.Close())
}

// tell writes a line for the person, so that stdout has only what a script wants.
func tell(command *cobra.Command, format string, args ...any) {
	fmt.Fprintf(command.ErrOrStderr(), format+"\n", args...)
}
