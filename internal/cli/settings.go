package cli

import (
	"cmp"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/logging"
	"qauto-mcp/internal/models"
)

// settingOfFlag names the setting that a flag overrides.
// Secrets have no flag, since other users can see a command line.
var settingOfFlag = map[string]string{
	"base-url": "QAUTO_BASE_URL", "database": "QAUTO_DATABASE", "toolsets": "MCP_TOOLSETS", "read-only": "MCP_READ_ONLY",
	"log-level": "LOG_LEVEL", "host": "MCP_HOST", "port": "MCP_PORT",
}

func addSettingFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.String("env-file", "", "read settings from `FILE`, not from qauto-mcp/.env in your config folder")
	flags.String("base-url", "", "use the QAuto at `URL`, not the local garage (QAUTO_BASE_URL)")
	flags.String("database", "", "keep the local garage in `FILE` (QAUTO_DATABASE)")
	sets := strings.Join(models.Toolset("").Choices(), ",")
	flags.String("toolsets", "", "offer these `SETS`: all, or some of "+sets+" (MCP_TOOLSETS)")
	flags.Bool("read-only", false, "offer no tool that changes a garage or an account (MCP_READ_ONLY)")
	flags.String("log-level", "", "log from `LEVEL` up: DEBUG, INFO, WARNING, ERROR (LOG_LEVEL)")
}

// flagSettings returns the settings that the command line gives.
func flagSettings(command *cobra.Command) map[string]string {
	values := map[string]string{}
	for name, setting := range settingOfFlag {
		if flag := command.Flag(name); flag != nil && flag.Changed {
			values[setting] = flag.Value.String()
		}
	}
	if flag := command.Flag("http"); flag != nil && flag.Changed {
		values["MCP_TRANSPORT"] = "stdio"
		if flag.Value.String() == "true" {
			values["MCP_TRANSPORT"] = "http"
		}
	}
	return values
}

// hasSettingFlags reports whether the command line gives a setting, or a file of them.
func hasSettingFlags(command *cobra.Command) bool {
	return len(flagSettings(command)) > 0 || command.Flag("env-file").Changed
}

// configInputs says where a command's settings come from, in a process with these variables.
func configInputs(command *cobra.Command, getenv func(string) string) config.Inputs {
	// Only serve has these flags. For another command they are empty.
	configDir, _ := command.Flags().GetString("config-dir")
	dataDir, _ := command.Flags().GetString("data-dir")
	ignoreEnv, _ := command.Flags().GetBool("ignore-env")
	keepEnv, _ := command.Flags().GetStringSlice("keep-env")

	usual := config.UserFolders(getenv)
	return config.Inputs{
		Flags:   flagSettings(command),
		EnvFile: command.Flag("env-file").Value.String(),
		Folders: config.Folders{Config: cmp.Or(configDir, usual.Config), Data: cmp.Or(dataDir, usual.Data)},
		Getenv:  getenv, IgnoreEnv: ignoreEnv, KeepEnv: keepEnv,
	}
}

// loadConfig reads the settings. Even with an error, the result tells where each value came from.
func loadConfig(command *cobra.Command) (config.Config, error) {
	inputs := configInputs(command, os.Getenv)
	if inputs.EnvFile == "" && config.IgnoredEnvFile() {
		tell(command, "qauto-mcp: ./.env has QAUTO_ settings but is not loaded; to use it, pass --env-file .env")
	}
	cfg, err := config.Load(inputs)
	for _, warning := range cfg.Warnings {
		tell(command, "qauto-mcp: %s", warning)
	}
	if err != nil {
		return cfg, usageError{err}
	}
	return cfg, nil
}

// quiet keeps the log out of the way of a command that talks to a person, unless a level was chosen.
func quiet(cfg config.Config) config.Config {
	if cfg.IsDefault("LOG_LEVEL") {
		cfg.LogLevel = slog.LevelError
	}
	if cfg.IsDefault("MCP_LOG_LEVEL") {
		cfg.SDKLogLevel = slog.LevelError
	}
	return cfg
}

func newLogger(command *cobra.Command, cfg config.Config) *slog.Logger {
	return logging.New(command.ErrOrStderr(), cfg.LogFormat, cfg.LogLevel)
}
