package cli

import (
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/app"
	"qauto-mcp/internal/cli/roster"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

func newUsersAddCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "add [EMAIL...]",
		Short: "Make accounts, all or none, and print their random passwords once, as CSV",
		Example: "  qauto-mcp users add ann@example.com\n" +
			"  qauto-mcp users add --from class.xlsx --cars 2 --fills 12 > passwords.csv",
	}
	from := command.Flags().String("from", "", "take the emails from `FILE`: text, CSV or XLSX, or - for stdin")
	skipExisting := command.Flags().Bool("skip-existing", false,
		"leave alone the emails that have an account, and make the others")
	readStarter := addStarterFlags(command)

	command.RunE = func(_ *cobra.Command, emails []string) error {
		starter, err := readStarter()
		if err != nil {
			return err
		}
		if (*from == "") == (len(emails) == 0) {
			return usagef("give either emails or --from FILE")
		}
		if *from != "" {
			if emails, err = readRoster(command, *from); err != nil {
				return err
			}
		}
		cfg, err := loadConfig(command)
		if err != nil {
			return err
		}
		return withGarage(command, cfg, func(users app.Users) error {
			return addUsers(command, users, emails, *skipExisting, starter)
		})
	}
	return command
}

func readRoster(command *cobra.Command, file string) ([]string, error) {
	read := os.ReadFile
	if file == "-" {
		read = func(string) ([]byte, error) { return io.ReadAll(command.InOrStdin()) }
	}
	content, err := read(file)
	if err != nil {
		return nil, fmt.Errorf("%w; give --from the path of the class list", err)
	}
	list, err := roster.Read(content)
	if err != nil {
		return nil, models.Explain(err, "No account was made.")
	}
	for _, line := range list.Skipped {
		tell(command, "Skipped %s, which gives no email address: %.60q", line.Place, line.Text)
	}
	return list.Emails, nil
}

func addUsers(command *cobra.Command, users app.Users, emails []string, skipExisting bool, starter app.Starter) error {
	added, existing, err := users.Add(command.Context(), emails, skipExisting)
	if err != nil {
		return err
	}
	// The passwords are printed first, so that a failure in the starter garages cannot lose them.
	if err := printPasswords(command.OutOrStdout(), added); err != nil {
		return fmt.Errorf("the accounts were made, but their passwords were lost: %w; "+
			"get new ones with: qauto-mcp users passwd EMAIL", err)
	}
	if existing != nil {
		tell(command, "Left as they were: %s", strings.Join(existing, ", "))
	}
	tell(command, "Made %s in %s. The passwords cannot be shown again.",
		words.Count(len(added), "account"), backendOf(users.Config))

	emails = nil
	for _, credentials := range added {
		emails = append(emails, credentials.Email)
	}
	made, err := users.Find(command.Context(), emails...)
	if err != nil {
		return err
	}
	return forEachUser(made, func(user models.User) error { return users.Seed(command.Context(), user, starter) },
		"have no whole starter garage yet; give it to them with qauto-mcp users reset, "+
			"and the same --cars, --fills and --seed")
}

func printPasswords(out io.Writer, accounts []models.Credentials) error {
	rows := [][]string{{"email", "password"}}
	for _, account := range accounts {
		// A valid address may start with a sign that makes a spreadsheet run the cell as a formula.
		if strings.ContainsAny(account.Email[:1], "=+-") {
			account.Email = "'" + account.Email
		}
		rows = append(rows, []string{account.Email, account.Password})
	}
	return csv.NewWriter(out).WriteAll(rows)
}

// addStarterFlags returns a function that reads the flags, once they are parsed.
func addStarterFlags(command *cobra.Command) func() (app.Starter, error) {
	var starter app.Starter
	flags := command.Flags()
	flags.IntVar(&starter.Cars, "cars", 0, "start each garage with the same `N` cars")
	flags.IntVar(&starter.FillsPerCar, "fills", 10, "give each of those cars `N` weekly fills")
	flags.IntVar(&starter.Seed, "seed", 1, "choose those cars and fills by the number `N`")

	return func() (app.Starter, error) {
		cars, fills := models.SeededCars(0).Range(), models.SeededFills(0).Range()
		switch {
		case !cars.Contains(float64(starter.Cars)):
			return starter, usagef("--cars must be %s", cars)
		case !fills.Contains(float64(starter.FillsPerCar)):
			return starter, usagef("--fills must be %s", fills)
		case !flags.Changed("cars") && (flags.Changed("fills") || flags.Changed("seed")):
			return starter, usagef("--fills and --seed need --cars")
		}
		return starter, nil
	}
}
