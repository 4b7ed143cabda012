// Package config reads every setting, once.
package config

import (
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"
)

// Config is the settings in effect. docs/configuration.md says what each means.
type Config struct {
	// BaseURL is nil for the local garage.
	BaseURL         *url.URL
	Email, Password string
	Timeout         time.Duration
	Database        string
	FilesDir        string

	HTTP                         bool
	Host                         string
	Port                         int
	HTTPPath                     string
	AllowedHosts, AllowedOrigins []string
	FallbackAccount              string
	Secret                       string
	// PublicURL is nil without OAuth.
	PublicURL *url.URL

	// SignUp is models.SignUpOpen, SignUpClosed or SignUpWithCode.
	SignUp, SignUpCode string
	ServeAPI           bool

	Toolsets []string
	ReadOnly bool

	LogLevel, SDKLogLevel slog.Level
	LogFormat             string
	LogBodies             bool
	LogBodyMaxChars       int

	// Home is the user's folder.
	Home string
	// Folders are this program's own.
	Folders Folders
	// Now is the clock, in the user's time zone.
	Now func() time.Time
	// CommandLine is set by the commands whose paths a person typed.
	CommandLine bool

	// Warnings are about settings that have no effect, for a person to read.
	Warnings []string
	// Values tell how each setting came about.
	Values []Value
}

// Value is one setting as it may be shown: a secret is masked.
type Value struct{ Name, Text, Source string }

// Source is one place that settings come from.
type Source struct {
	Name   string
	Values map[string]string
}

// Parse takes each setting from the first source that has it, and reports every bad one.
func Parse(sources ...Source) (Config, error) { return parseWithHome(Home(os.Getenv), sources) }

func parseWithHome(home string, sources []Source) (Config, error) {
	config := Config{Home: home, Now: time.Now}
	var faults []error
	for _, setting := range settings(&config) {
		text, source := setting.fallback, "default"
		if setting.fallbackOf != nil {
			text = setting.fallbackOf(config)
		}
		for _, candidate := range sources {
			if value := candidate.Values[setting.name]; strings.TrimSpace(value) != "" {
				text, source = value, candidate.Name
				break
			}
		}
		shown := setting.show(text)
		config.Values = append(config.Values, Value{setting.name, shown, source})
		if err := setting.apply(text); err != nil {
			faults = append(faults, fmt.Errorf("%s=%q (from %s): %w", setting.name, shown, source, err))
		}
	}
	faults = append(faults, config.checkSignUp(), config.checkServeAPI(), config.applyPublicURL())
	return config, errors.Join(faults...)
}

// Names lists every setting.
func Names() []string {
	var names []string
	for _, setting := range settings(&Config{}) {
		names = append(names, setting.name)
	}
	return names
}

// IsDefault reports whether nobody chose a setting's value.
func (c Config) IsDefault(name string) bool {
	return slices.ContainsFunc(c.Values, func(value Value) bool { return value.Name == name && value.Source == "default" })
}
