package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/app"
)

func newUsersPasswdCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "passwd EMAIL",
		Short: "Print a new random password, and end the account's sessions and grants",
		Args:  cobra.ExactArgs(1),
		RunE:  runUsersPasswd,
	}
}

func runUsersPasswd(command *cobra.Command, args []string) error {
	return withUsers(command, func(users app.Users) error {
		found, err := users.Find(command.Context(), args[0])
		if err != nil {
			return err
		}
		password, err := users.NewPassword(command.Context(), found[0])
		if err != nil {
			return err
		}
		tell(command, "%s is signed out everywhere, and has this new password:", found[0].Email)
		_, err = fmt.Fprintln(command.OutOrStdout(), password)
		return err
	})
}

func newUsersSignOutCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "signout EMAIL",
		Short: "End an account's sessions and grants",
		Args:  cobra.ExactArgs(1),
		RunE:  runUsersSignOut,
	}
}

func runUsersSignOut(command *cobra.Command, args []string) error {
	cfg, err := loadConfig(command)
	if err != nil {
		return err
	}
	if cfg.BaseURL != nil {
		if err := app.EndRemoteGrants(command.Context(), cfg, newLogger(command, cfg), args[0]); err != nil {
			return err
		}
		_, err := fmt.Fprintf(command.OutOrStdout(), "%s has no grants here now. "+
			"Its session handles are the remote QAuto's, and last until they expire.\n", args[0])
		return err
	}
	return withExistingGarage(command, cfg, func(users app.Users) error {
		found, err := users.Find(command.Context(), args[0])
		if err != nil {
			return err
		}
		if err := users.SignOut(command.Context(), found[0]); err != nil {
			return err
		}
		_, err = fmt.Fprintf(command.OutOrStdout(), "Ended the sessions and grants of %s. "+
			"Its password still works; to end that too, run: qauto-mcp users passwd\n", found[0].Email)
		return err
	})
}

func newUsersAdoptCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "adopt EMAIL",
		Short: "Give the built-in owner an email and a printed password, to reach its garage from a phone",
		Args:  cobra.ExactArgs(1),
	}
	replace := command.Flags().Bool("replace", false, "replace the owner's email and password, and sign it out everywhere")
	command.RunE = func(_ *cobra.Command, args []string) error {
		return withUsers(command, func(users app.Users) error {
			password, err := users.Adopt(command.Context(), args[0], *replace)
			if err != nil {
				return err
			}
			tell(command, "The owner of %s is still the default on stdio. Elsewhere it signs in as %s, with this password:",
				backendOf(users.Config), args[0])
			_, err = fmt.Fprintln(command.OutOrStdout(), password)
			return err
		})
	}
	return command
}
