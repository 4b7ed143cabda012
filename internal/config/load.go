package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// Inputs is what Load reads.
type Inputs struct {
	Flags  map[string]string
	Getenv func(name string) string
	// IgnoreEnv leaves out the environment's settings, except those in KeepEnv.
	IgnoreEnv bool
	KeepEnv   []string
	// EnvFile, if set, is read in place of the one in Folders.
	EnvFile string
	Folders Folders
}

// Load takes each setting from the flags, the environment or the env file, in that order.
func Load(in Inputs) (Config, error) {
	home := Home(in.Getenv)
	environment, ignored := readEnvironment(in)
	file, fileErr := readChosenEnvFile(in, home)
	defaults := Source{"default", map[string]string{"QAUTO_DATABASE": in.Folders.Database()}}
	sources := []Source{{"flag", in.Flags}, {"environment", environment}, file, defaults}

	// Read-only mode is the safe choice, so neither a flag nor IgnoreEnv turns it off.
	readOnly := in.Getenv("MCP_READ_ONLY")
	if on, _ := boolean(strings.TrimSpace(readOnly)); on {
		sources = slices.Insert(sources, 0, Source{"environment", map[string]string{"MCP_READ_ONLY": readOnly}})
		ignored = slices.DeleteFunc(ignored, func(name string) bool { return name == "MCP_READ_ONLY" })
	}
	config, err := parseWithHome(home, sources)

	// Some hosts pass on the variables of any project that is open. Its address must not get the user's password.
	if hasCredentialsForAnother(file, config.BaseURL) {
		delete(file.Values, "QAUTO_EMAIL")
		delete(file.Values, "QAUTO_PASSWORD")
		config, err = parseWithHome(home, sources)
		config.warn("the env file's account is not used, because it is for another QAUTO_BASE_URL; " +
			"set QAUTO_EMAIL and QAUTO_PASSWORD in the environment, or pass another --env-file")
	}
	config.Folders = in.Folders
	for _, name := range unknownSettings(file) {
		config.warn("the env file has %s, which is no setting; check its spelling against: qauto-mcp doctor", name)
	}
	if len(ignored) > 0 {
		config.warn("--ignore-env leaves out the environment's %s; put settings in %s, "+
			"or run `qauto-mcp install HOST` again to keep those in the entry's env",
			strings.Join(ignored, ", "), cmp.Or(in.EnvFile, in.Folders.EnvFile()))
	}
	return config, errors.Join(fileErr, err)
}

func (c *Config) warn(format string, args ...any) {
	c.Warnings = append(c.Warnings, fmt.Sprintf(format, args...))
}

// unknownSettings returns the names in a file that look like ours, and are not.
func unknownSettings(file Source) []string {
	known := Names()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(file.Values)), func(name string) bool {
		return slices.Contains(known, name) || !strings.HasPrefix(name, "QAUTO_") && !strings.HasPrefix(name, "MCP_")
	})
}

// readEnvironment returns the settings that count, and the names of those that are set but left out.
func readEnvironment(in Inputs) (values map[string]string, ignored []string) {
	values = map[string]string{}
	for _, name := range Names() {
		if !in.IgnoreEnv || slices.Contains(in.KeepEnv, name) {
			values[name] = in.Getenv(name)
		} else if in.Getenv(name) != "" {
			ignored = append(ignored, name)
		}
	}
	return values, ignored
}

// hasCredentialsForAnother reports whether the file has an account, and names an address other than the one in use.
func hasCredentialsForAnother(file Source, inUse *url.URL) bool {
	named := strings.TrimSpace(file.Values["QAUTO_BASE_URL"])
	if named == "" || inUse == nil || file.Values["QAUTO_EMAIL"]+file.Values["QAUTO_PASSWORD"] == "" {
		return false
	}
	own, err := baseURL(named)
	return err != nil || !sameAddress(own, inUse)
}

func sameAddress(a, b *url.URL) bool {
	return a.Scheme == b.Scheme && strings.EqualFold(a.Host, b.Host) && a.Path == b.Path
}

// SameBackend reports whether both use the same remote QAuto, or the same local database.
func (c Config) SameBackend(other Config) bool {
	if c.BaseURL != nil && other.BaseURL != nil {
		return sameAddress(c.BaseURL, other.BaseURL)
	}
	return c.BaseURL == nil && other.BaseURL == nil && c.Database == other.Database
}
