package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/app"
	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

func newDoctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Show the settings in effect, then check the backend, the sign-in, MCP and each installed host",
		Args:  cobra.NoArgs,
		RunE:  runDoctor,
	}
}

// warning is the result of a check that neither passed nor failed.
type warning struct{ error }

// checklist prints one line for each check, and counts those that fail.
type checklist struct {
	out    io.Writer
	failed int
}

// add shows detail if the check passed, and else its error.
func (c *checklist) add(name, detail string, err error) {
	status := "ok"
	if _, ok := errors.AsType[warning](err); ok {
		status, detail = "WARNING", err.Error()
	} else if err != nil {
		status, detail = "FAILED", err.Error()
		c.failed++
	}
	fmt.Fprintf(c.out, "%-7s %-8s %s\n", status, name, detail)
}

func runDoctor(command *cobra.Command, _ []string) error {
	// The settings are shown even if one is bad, since that is when their sources matter most.
	cfg, err := loadConfig(command)
	if err = errors.Join(err, printSettings(command, cfg)); err != nil {
		return err
	}
	cfg = quiet(cfg)
	cfg.HTTP = false // the checks use the server's own account
	ctx, checks := command.Context(), &checklist{out: command.OutOrStdout()}

	services, err := app.Open(ctx, cfg, newLogger(command, cfg))
	if err != nil {
		checks.add("backend", "", err)
		return errors.New("the server cannot start")
	}
	checks.add("backend", backendOf(cfg)+" answers", services.Ready(ctx))
	detail, err := checkSignIn(ctx, services)
	checks.add("sign-in", detail, err)
	detail, err = checkFilesDir(cfg)
	checks.add("files", detail, err)
	detail, err = checkRoundTrip(ctx, command)
	checks.add("MCP", detail, err)
	checkHosts(ctx, checks)
	if err := services.Close(); err != nil || checks.failed == 0 {
		return err
	}
	return fmt.Errorf("%s failed", words.Count(checks.failed, "check"))
}

func printSettings(command *cobra.Command, cfg config.Config) error {
	table := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "qauto-mcp %s\nEnv file: %s\n\nSETTING\tFROM\tVALUE\n", version(), describeEnvFile(command))
	for _, value := range cfg.Values {
		fmt.Fprintf(table, "%s\t%s\t%s\n", value.Name, value.Source, cmp.Or(value.Text, "(unset)"))
	}
	fmt.Fprintln(table)
	return table.Flush()
}

func describeEnvFile(command *cobra.Command) string {
	path := cmp.Or(command.Flag("env-file").Value.String(), config.DefaultEnvFile())
	if _, err := os.Stat(config.ExpandHome(path, config.Home(os.Getenv))); err != nil {
		return path + " (not there)"
	}
	return path
}

func checkSignIn(ctx context.Context, services *app.App) (string, error) {
	if cfg := services.Config; cfg.BaseURL != nil && cfg.Email == "" && cfg.Password == "" {
		return "no account is configured, so the assistant must sign in; " +
			"set QAUTO_EMAIL and QAUTO_PASSWORD to spare it that", nil
	}
	signedIn, err := services.Sessions.Confirm(ctx, models.Caller{})
	return "signed in as " + signedIn.Caller.Account, err
}

func checkFilesDir(cfg config.Config) (string, error) {
	if info, err := os.Stat(cfg.FilesDir); err != nil || !info.IsDir() {
		return "", fmt.Errorf("%q is no folder, so an assistant cannot import or export files; "+
			"set QAUTO_FILES_DIR to one", cfg.FilesDir)
	}
	return "an assistant may import and export inside " + cfg.FilesDir, nil
}

// checkRoundTrip starts the server as a host would, with this command's settings.
func checkRoundTrip(ctx context.Context, command *cobra.Command) (string, error) {
	env := os.Environ()
	for name, value := range flagSettings(command) {
		env = append(env, name+"="+value)
	}
	client, err := startSelf(ctx, env, "--env-file", command.Flag("env-file").Value.String())
	if err != nil {
		return "", fmt.Errorf("%w\nRun qauto-mcp with LOG_LEVEL=DEBUG to see more", err)
	}
	defer client.Close()

	tools, err := toolNames(ctx, client)
	detail := fmt.Sprintf("a client started the server on stdio and listed %s", words.Count(len(tools), "tool"))
	if err != nil || !slices.Contains(tools, "get_brands") {
		return detail, err
	}
	reply, err := callTool(ctx, client, "get_brands", nil)
	return detail + "; get_brands answered", errors.Join(err, reply.failure())
}
