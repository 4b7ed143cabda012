package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/app"
	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
	"qauto-mcp/internal/words"
)

func newUsersListCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "list",
		Short: "List the accounts, with their records, last use and connected apps",
		Args:  cobra.NoArgs,
	}
	asJSON := command.Flags().Bool("json", false, "print JSON instead of a table")
	command.RunE = func(*cobra.Command, []string) error {
		return withUsers(command, func(users app.Users) error {
			listed, err := users.Users(command.Context())
			if err != nil {
				return err
			}
			if *asJSON {
				out := json.NewEncoder(command.OutOrStdout())
				out.SetIndent("", "  ")
				return out.Encode(listed)
			}
			err = printUsers(command.OutOrStdout(), listed)
			tell(command, "%s in %s", words.Count(len(listed), "account"), backendOf(users.Config))
			return err
		})
	}
	return command
}

func printUsers(out io.Writer, users []models.User) error {
	kinds := append([]models.Kind{models.CarKind}, models.Kinds...)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "Email")
	for _, kind := range kinds {
		fmt.Fprintf(table, "\t%s%ss", strings.ToUpper(string(kind[:1])), kind[1:])
	}
	fmt.Fprintln(table, "\tLast use\tApps")

	for _, user := range users {
		fmt.Fprint(table, user.Email)
		for _, kind := range kinds {
			fmt.Fprintf(table, "\t%d", user.Counts[kind])
		}
		lastUse := "-"
		if !user.LastUse.IsZero() {
			lastUse = user.LastUse.Format("2006-01-02 15:04")
		}
		// A stranger may have chosen an app's name. In quotes it cannot control the terminal.
		fmt.Fprintf(table, "\t%s\t%s\n", lastUse, cmp.Or(words.List(user.Apps, strconv.Quote), "-"))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	// The table counts what is in each account's own garage.
	for _, user := range lists.Filter(users, isSharing) {
		if _, err := fmt.Fprintf(out, "%s: %s\n", user.Email, wording.Sharing(user.Sharing)); err != nil {
			return err
		}
	}
	return nil
}

func isSharing(user models.User) bool { return len(user.Members) > 0 }
