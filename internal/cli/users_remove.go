package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/app"
	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

func newUsersResetCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "reset [EMAIL...]",
		Short:   "Empty garages for good, and keep their accounts; a preview unless --yes",
		Example: "  qauto-mcp users reset --all\n  qauto-mcp users reset --all --cars 2 --fills 12 --yes",
	}
	choice, readStarter := addChoiceFlags(command), addStarterFlags(command)

	command.RunE = func(_ *cobra.Command, emails []string) error {
		starter, err := readStarter()
		if err != nil {
			return err
		}
		return choice.run(command, emails, func(users app.Users, chosen []models.User) error {
			garages := words.Count(len(chosen), "garage")
			if !choice.yes {
				preview := "Nothing was changed. With --yes, the records of %s would go for good."
				if starter.Cars > 0 {
					preview += " The currency and units would be reset too."
				}
				return printChosen(command, chosen, preview, garages)
			}
			reset := func(user models.User) error {
				if err := users.Empty(command.Context(), user); err != nil {
					return err
				}
				return users.Seed(command.Context(), user, starter)
			}
			if err := forEachUser(chosen, reset, "are not reset yet; run the command again for them"); err != nil {
				return err
			}
			_, err := fmt.Fprintf(command.OutOrStdout(), "Reset %s to %s.\n", garages, words.Count(starter.Cars, "car"))
			return err
		})
	}
	return command
}

func newUsersDeleteCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "delete [EMAIL...]",
		Short: "Delete accounts for good, with their records; a preview unless --yes",
	}
	choice := addChoiceFlags(command)

	command.RunE = func(_ *cobra.Command, emails []string) error {
		return choice.run(command, emails, func(users app.Users, chosen []models.User) error {
			if slices.ContainsFunc(chosen, func(user models.User) bool { return user.Owner }) {
				return models.Explain(app.ErrOwnerStays, "Nothing was deleted.")
			}
			accounts := words.Count(len(chosen), "account")
			if !choice.yes {
				return printChosen(command, chosen, "Nothing was changed. With --yes, %s would go for good.", accounts)
			}
			if err := users.Delete(command.Context(), chosen...); err != nil {
				return err
			}
			_, err := fmt.Fprintf(command.OutOrStdout(), "Deleted %s.\n", accounts)
			return err
		})
	}
	return command
}

// userChoice is the flags of a command that removes something from many accounts.
type userChoice struct{ all, yes bool }

func addChoiceFlags(command *cobra.Command) *userChoice {
	choice := &userChoice{}
	command.Flags().BoolVar(&choice.all, "all", false, "every account but the built-in owner")
	command.Flags().BoolVar(&choice.yes, "yes", false, "really do it")
	return choice
}

// run finds every account before work starts, so a mistyped email changes nothing.
func (c *userChoice) run(command *cobra.Command, emails []string, work func(app.Users, []models.User) error) error {
	if c.all == (len(emails) > 0) {
		return usagef("give either emails or --all")
	}
	return withUsers(command, func(users app.Users) error {
		if !c.all {
			chosen, err := users.Find(command.Context(), emails...)
			if err != nil {
				return err
			}
			return work(users, chosen)
		}
		all, err := users.Users(command.Context())
		if err != nil {
			return err
		}
		// The owner's garage is likely the teacher's own.
		if owner, found := lists.Find(all, func(user models.User) bool { return user.Owner }); found {
			tell(command, "--all leaves out the built-in owner, %s.", owner.Email)
		}
		return work(users, lists.Filter(all, func(user models.User) bool { return !user.Owner }))
	})
}

func printChosen(command *cobra.Command, chosen []models.User, format string, args ...any) error {
	if err := printUsers(command.OutOrStdout(), chosen); err != nil {
		return err
	}
	if slices.ContainsFunc(chosen, isSharing) {
		format += " Their sharing would end. What a member has logged in another's garage goes only with that garage."
	}
	_, err := fmt.Fprintf(command.OutOrStdout(), "\n"+format+"\n", args...)
	return err
}

// forEachUser stops at the first failure, and names the accounts that are left.
func forEachUser(users []models.User, work func(models.User) error, whatIsLeft string) error {
	for i, user := range users {
		if err := work(user); err != nil {
			left := words.List(users[i:], func(user models.User) string { return user.Email })
			return fmt.Errorf("%w\nThese accounts %s: %s", err, whatIsLeft, left)
		}
	}
	return nil
}
