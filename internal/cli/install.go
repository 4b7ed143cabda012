package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/hostconfig"
)

func newInstallCommand() *cobra.Command {
	command := newHostCommand("install", "Add this server to an assistant's configuration", runInstall)
	command.Flags().Bool("print", false, "only show the entry, and write nothing")
	command.Flags().String("url", "", "connect to the shared server at `URL`, and start none")
	return command
}

func newUninstallCommand() *cobra.Command {
	return newHostCommand("uninstall", "Remove this server from an assistant's configuration", runUninstall)
}

func newHostCommand(
	name, summary string, run func(command *cobra.Command, host hostconfig.Host, path string) error,
) *cobra.Command {
	hosts := strings.Join(hostconfig.Names(), ", ")
	command := &cobra.Command{
		Use:       name + " HOST",
		Short:     summary,
		Long:      summary + ". The rest of the file stays as it is, and a backup is kept.\n\nHOST is one of: " + hosts,
		Example:   "  qauto-mcp " + name + " claude-desktop\n  qauto-mcp " + name + " vscode --config .vscode/mcp.json",
		ValidArgs: hostconfig.Names(),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usagef("name a host: %s", hosts)
			}
			host, err := hostconfig.Find(strings.Join(args, " "))
			if err != nil {
				return usageError{err}
			}
			chosen := command.Flag("config")
			if chosen.Changed && chosen.Value.String() == "" {
				return usagef("--config is empty; name a file, or leave it out to edit the host's own")
			}
			path, err := hostFile(host, chosen.Value.String())
			if err != nil {
				return err
			}
			return run(command, host, path)
		},
	}
	command.Flags().String("config", "", "edit `FILE`, not the host's own file for this user")
	return command
}

// hostFile returns the file to edit: the chosen one, or else the host's own.
func hostFile(host hostconfig.Host, chosen string) (string, error) {
	home, err := os.UserHomeDir()
	if err != nil && (chosen == "" || strings.HasPrefix(chosen, "~")) {
		return "", fmt.Errorf("cannot find the home folder (%w); give the file's full path with --config", err)
	}
	// Shells do not expand ~ in --config=~/file, and some on Windows never expand it.
	return filepath.Abs(cmp.Or(config.ExpandHome(chosen, home), host.File(home)))
}

func runInstall(command *cobra.Command, host hostconfig.Host, path string) error {
	// If --base-url were ignored, the host would use another garage than the one that the user named.
	if hasSettingFlags(command) {
		return usagef("install writes no settings; put them in %s, which the server reads under every host",
			config.DefaultEnvFile())
	}
	entry, err := wantedEntry(command, host, path)
	if err != nil {
		return err
	}
	if command.Flag("print").Value.String() == "true" {
		tell(command, "For %s:", path)
		_, err := fmt.Fprint(command.OutOrStdout(), host.Snippet(path, entry))
		return err
	}
	result, err := host.Install(path, entry)
	if err != nil {
		return err
	}
	printInstalled(command, path, entry, result)
	if entry.URL == "" {
		describeEntry(command, host, entry, result.Previous)
	}
	if result.Changed {
		printAfterChange(command.OutOrStdout(), host, result)
		fmt.Fprintln(command.OutOrStdout(), nextStep(entry))
	}
	return nil
}

func printInstalled(command *cobra.Command, path string, entry hostconfig.Entry, result hostconfig.Result) {
	if result.HasByteOrderMark {
		tell(command, "qauto-mcp: %s starts with a byte order mark, which a host may refuse; "+
			"save it as UTF-8 without BOM", path)
	}
	switch out, previous := command.OutOrStdout(), result.Previous; {
	case !result.Changed:
		fmt.Fprintf(out, "%s already has this entry; nothing changed.\n", path)
	case previous == nil:
		fmt.Fprintf(out, "Added %q to %s.\n", hostconfig.EntryName, path)
	default:
		fmt.Fprintf(out, "Updated the command of %q in %s.\n", hostconfig.EntryName, path)
		if len(previous.Args) > 0 && filepath.Base(previous.Command) != filepath.Base(entry.Command) {
			tell(command,
				`qauto-mcp: the entry started another program before, and its "args" were kept; `+
					`remove those that qauto-mcp does not take`)
		}
	}
}

func nextStep(entry hostconfig.Entry) string {
	if entry.URL != "" {
		return "If the server asks you to sign in, do that from the host's list of MCP servers."
	}
	_, configDir := cutFlag(entry.Args, "--config-dir")
	_, envFile := cutFlag(entry.Args, "--env-file")
	file := cmp.Or(envFile, config.Folders{Config: configDir}.EnvFile())
	return fmt.Sprintf("Its settings go in %s. To check the entry, run: qauto-mcp doctor", file)
}

func wantedEntry(command *cobra.Command, host hostconfig.Host, path string) (hostconfig.Entry, error) {
	if flag := command.Flag("url"); flag.Changed {
		return urlEntry(host, flag.Value.String())
	}
	previous, _ := host.Read(path) // Install reports a file that cannot be read
	return stdioEntry(*cmp.Or(previous, &hostconfig.Entry{}), command.ErrOrStderr())
}

func urlEntry(host hostconfig.Host, text string) (hostconfig.Entry, error) {
	if !host.TakesURL() {
		return hostconfig.Entry{}, usagef("the file of %s takes no URL; "+
			"add it as a custom connector in the app's settings", host.Title)
	}
	address, ok := parseHTTPURL(text)
	if !ok || address.User != nil {
		return hostconfig.Entry{}, usagef("--url must be an http or https URL without a password, " +
			"such as https://garage.example.com/mcp")
	}
	return hostconfig.Entry{URL: address.String()}, nil
}

func runUninstall(command *cobra.Command, host hostconfig.Host, path string) error {
	result, err := host.Uninstall(path)
	if err != nil {
		return err
	}
	out := command.OutOrStdout()
	if !result.Changed {
		fmt.Fprintf(out, "%s has no %q entry; nothing changed.\n", path, hostconfig.EntryName)
		return nil
	}
	fmt.Fprintf(out, "Removed %q from %s. Your garage stays.\n", hostconfig.EntryName, path)
	printAfterChange(out, host, result)
	return nil
}

func printAfterChange(out io.Writer, host hostconfig.Host, result hostconfig.Result) {
	if result.Backup != "" {
		fmt.Fprintf(out, "The file as it was: %s\n", result.Backup)
	}
	fmt.Fprintf(out, "Restart %s to apply it.\n", host.Title)
}
