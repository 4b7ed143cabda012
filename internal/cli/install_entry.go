package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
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
	flags.Bool("ignore-env", false, "take no setting from the environment, except MCP_READ_ONLY=true")
	flags.StringSlice("keep-env", nil, "with --ignore-env, still take the settings with these `NAMES`")
	flags.String("config-dir", "", "look for .env in `FOLDER`")
	flags.String("data-dir", "", "keep garage.db in `FOLDER`, unless QAUTO_DATABASE is set")
}

// stdioEntry returns an entry that opens what this command line opens.
// What the user put in the previous one stays in effect.
func stdioEntry(previous hostconfig.Entry, notes io.Writer) (hostconfig.Entry, error) {
	self, err := hostconfig.Executable()
	if err != nil {
		return hostconfig.Entry{}, err
	}
	fromShell, err := shellFlags(previous.Env, notes)
	if err != nil {
		return hostconfig.Entry{}, err
	}
	usual := entryFolders(previous)
	kept, configDir := cutFlag(previous.Args, "--config-dir")
	kept, dataDir := cutFlag(kept, "--data-dir")
	kept, _ = cutFlag(kept, "--keep-env")
	args := []string{
		"--http=false",
		"--config-dir=" + cmp.Or(configDir, usual.Config),
		"--data-dir=" + cmp.Or(dataDir, usual.Data),
	}
	if !previous.ImportsEnv {
		args = append(args, "--ignore-env")
	}
	if own := settingsIn(previous.Env); len(own) > 0 {
		args = append(args, "--keep-env="+strings.Join(own, ","))
	}
	args = append(args, fromShell...)

	kept = slices.DeleteFunc(kept, func(old string) bool {
		name, _, hasValue := strings.Cut(old, "=")
		replaced := hasValue && slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, name+"=") })
		return replaced || name == "--http" || name == "--ignore-env"
	})
	args = append(args, kept...)
	return hostconfig.Entry{Command: self, Args: args, Env: previous.Env, ImportsEnv: previous.ImportsEnv}, nil
}

// entryFolders returns the folders of an entry without flags.
// Its own variables come first, since its garage may be there.
func entryFolders(entry hostconfig.Entry) config.Folders {
	own := entryEnv(entry)
	if config.Home(own.get) != config.Home(os.Getenv) {
		return config.UserFolders(own.get) // this shell's variables are about another home folder
	}
	return config.UserFolders(func(name string) string { return cmp.Or(own[name], os.Getenv(name)) })
}

// cutFlag takes each "--flag=value" and "--flag value" out of args, and returns the last value.
func cutFlag(args []string, flag string) (rest []string, value string) {
	for i := 0; i < len(args); i++ {
		if text, found := strings.CutPrefix(args[i], flag+"="); found {
			value = text
		} else if args[i] == flag && i+1 < len(args) {
			i++
			value = args[i]
		} else {
			rest = append(rest, args[i])
		}
	}
	return rest, value
}

// environment is the variables of another process.
type environment map[string]string

func (e environment) get(name string) string { return e[name] }

// entryEnv returns the variables that an entry gets from a host that passes on as few as it can.
func entryEnv(entry hostconfig.Entry) environment {
	env := environment{"HOME": os.Getenv("HOME"), "USERPROFILE": os.Getenv("USERPROFILE"), "PATH": os.Getenv("PATH")}
	maps.Copy(env, entry.Env)
	return env
}

// entryConfig reads an entry as the server would, under such a host.
func entryConfig(entry hostconfig.Entry) (config.Config, error) {
	command, args, err := newRootCommand().Find(entry.Args)
	if err != nil || command.Flag("http") == nil || command.ParseFlags(args) != nil || command.Flags().NArg() > 0 {
		// The args are not quoted, since they may hold a password.
		return config.Config{}, errors.New("it has args that `qauto-mcp serve` does not take")
	}
	return config.Load(configInputs(command, entryEnv(entry).get))
}

// hostAddsVariables reports whether the entry's settings depend on variables that only the host knows.
func hostAddsVariables(entry hostconfig.Entry) bool {
	return entry.ImportsEnv || strings.Contains(fmt.Sprint(entry.Args, entry.Env), "${")
}

// describeEntry says which garage an entry opens, which it opened before, and which settings its flags fix.
func describeEntry(command *cobra.Command, host hostconfig.Host, entry hostconfig.Entry, previous *hostconfig.Entry) {
	cfg, err := entryConfig(entry)
	if err != nil {
		if !hostAddsVariables(entry) {
			tell(command, "qauto-mcp: the entry would not start: %v", err)
		}
		return
	}
	out := command.OutOrStdout()
	if !entry.ImportsEnv { // the host's variables may name another garage
		fmt.Fprintf(out, "It opens %s.\n", backendOf(cfg))
	}
	if previous != nil {
		if before, err := entryConfig(*previous); err == nil && !before.SameBackend(cfg) {
			fmt.Fprintf(out, "That is another garage: before, it opened %s. No records were moved.\n", backendOf(before))
		}
	}
	var fixed []string
	for _, value := range cfg.Values {
		if value.Source == "flag" && value.Name != "MCP_TRANSPORT" {
			fixed = append(fixed, value.Name+"="+value.Text)
		}
	}
	if len(fixed) > 0 {
		fmt.Fprintf(out, "Its args fix %s, whatever the env file says. To drop that, run `qauto-mcp uninstall %s` first.\n",
			strings.Join(fixed, " "), host.Name)
	}
}

// settingsIn returns the names in an entry's env that are settings.
func settingsIn(env map[string]string) []string {
	return slices.DeleteFunc(config.Names(), func(name string) bool { return strings.TrimSpace(env[name]) == "" })
}

// shellFlags turns the settings in this shell's variables into flags, unless the entry has its own.
// A secret is never written: a note names each setting that is left out.
func shellFlags(ownEnv map[string]string, notes io.Writer) (flags []string, err error) {
	flagOf := map[string]string{
		"QAUTO_BASE_URL": "base-url",
		"QAUTO_DATABASE": "database",
		"MCP_TOOLSETS":   "toolsets",
		"MCP_READ_ONLY":  "read-only",
	}
	shell, _ := config.Load(config.Inputs{Getenv: os.Getenv}) // a bad value matters only if it is written
	for _, value := range shell.Values {
		flag, text := flagOf[value.Name], value.Text
		matters := flag != "" || strings.HasPrefix(value.Name, "QAUTO_")
		if !matters || value.Source != "environment" || ownEnv[value.Name] != "" {
			continue
		}
		if masked := text != os.Getenv(value.Name); masked || flag == "" {
			fmt.Fprintf(notes, "qauto-mcp: the host will not see this shell's %s; put it in %s\n",
				value.Name, config.DefaultEnvFile())
			continue
		}
		cfg, err := config.Parse(config.Source{Name: value.Source, Values: map[string]string{value.Name: text}})
		if err != nil {
			return nil, usageError{err}
		}
		switch flag {
		case "database":
			text = cfg.Database // a host starts the server in another folder, so the path must be a full one
		case "read-only":
			text = fmt.Sprint(cfg.ReadOnly) // the flag does not take "yes"
		}
		flags = append(flags, "--"+flag+"="+text)
	}
	return flags, nil
}
