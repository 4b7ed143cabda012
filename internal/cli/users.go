package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/app"
	"qauto-mcp/internal/config"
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

// withUsers reads the settings, and runs work on the garage that they name.
func withUsers(command *cobra.Command, work func(app.Users) error) error {
	cfg, err := loadConfig(command)
	if err != nil {
		return err
	}
	return withExistingGarage(command, cfg, work)
}

// withExistingGarage is withGarage, but makes none.
func withExistingGarage(command *cobra.Command, cfg config.Config, work func(app.Users) error) error {
	if err := app.RequireGarage(command.Context(), cfg); err != nil {
		return err
	}
	return withGarage(command, cfg, work)
}

// withGarage runs work on the accounts of the local garage, which it makes if there is none yet.
func withGarage(command *cobra.Command, cfg config.Config, work func(app.Users) error) error {
	users, err := app.OpenUsers(command.Context(), cfg, newLogger(command, quiet(cfg)))
	if err != nil {
		return err
	}
	return errors.Join(work(users), users.Close())
}
