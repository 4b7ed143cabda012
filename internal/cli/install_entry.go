package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/hostconfig"
)

// addEntryFlags adds the flags that make a server independent of its host.
// One host holds back the user's variables, and another adds those of whatever project is open.
func addEntryFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.Bool("ignore-env", false, "take no setting from the environment")
	flags.StringSlice("keep-env", nil, "with --ignore-env, still take the settings with these `NAMES`")
	flags.String("config-dir", "", "look for .env in `FOLDER`")
	flags.String("data-dir", "", "keep garage.db in `FOLDER`, unless QAUTO_DATABASE is set")
}

// stdioEntry returns an entry that opens what this command line opens. What the user put in the previous one stays in effect.
func stdioEntry(previous hostconfig.Entry, notes io.Writer) (hostconfig.Entry, error) {
	self, err := hostconfig.Executable()
	if err != nil {
		return hostconfig.Entry{}, err
	}
	folders := config.UserFolders(os.Getenv)
	args := []string{"--http=false", "--config-dir=" + folders.Config, "--data-dir=" + folders.Data}
	if !previous.ImportsEnv {
		args = append(args, "--ignore-env")
	}
	if own := settingsIn(previous.Env); len(own) > 0 {
		args = append(args, "--keep-env="+strings.Join(own, ","))
	}
	args = append(args, shellFlags(previous.Env, notes)...)

	kept := slices.DeleteFunc(slices.Clone(previous.Args), func(old string) bool {
		name, _, hasValue := strings.Cut(old, "=")
		replaced := hasValue && slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, name+"=") })
		return replaced || name == "--http" || name == "--ignore-env"
	})
	return hostconfig.Entry{Command: self, Args: append(args, kept...)}, nil
}

// settingsIn returns the names in an entry's env that are settings.
func settingsIn(env map[string]string) []string {
	return slices.DeleteFunc(config.Names(), func(name string) bool { return env[name] == "" })
}

// shellFlags turns the settings in this shell's variables into flags, unless the entry has its own.
// A secret is never written: a note names each setting that is left out.
func shellFlags(entryEnv map[string]string, notes io.Writer) (flags []string) {
	flagOf := map[string]string{"QAUTO_BASE_URL": "base-url", "QAUTO_DATABASE": "database", "MCP_TOOLSETS": "toolsets", "MCP_READ_ONLY": "read-only"}
	cfg, _ := config.Load(config.Inputs{Getenv: os.Getenv}) // doctor reports bad values
	for _, value := range cfg.Values {
		flag, text := flagOf[value.Name], value.Text
		if value.Source != "environment" || entryEnv[value.Name] != "" || flag == "" && !strings.HasPrefix(value.Name, "QAUTO_") {
			continue
		}
		if masked := text != os.Getenv(value.Name); masked || flag == "" {
			fmt.Fprintf(notes, "qauto-mcp: the host will not see this shell's %s; put it in %s\n", value.Name, config.DefaultEnvFile())
			continue
		}
		switch flag {
		case "database":
			text = cfg.Database // a host starts the server in another folder, so the path must be a full one
		case "read-only":
			text = fmt.Sprint(cfg.ReadOnly) // the flag does not take "yes"
		}
		flags = append(flags, "--"+flag+"="+text)
	}
	return flags
}
