package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// DefaultEnvFile is the env file that is read when none is named. It is empty for a user without a config folder.
func DefaultEnvFile() string {
	folder, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "qauto-mcp", ".env")
}

// IgnoredEnvFile reports whether ./.env holds settings of ours.
// It is never loaded unasked, since hosts start servers inside other people's projects.
func IgnoredEnvFile() bool {
	here, err := os.Stat(".env")
	if err != nil || !here.Mode().IsRegular() {
		return false
	}
	if loaded, err := os.Stat(DefaultEnvFile()); err == nil && os.SameFile(here, loaded) {
		return false
	}
	source, _ := readEnvFile(".env") // it may be another program's, in another syntax
	for name := range source.Values {
		if strings.HasPrefix(name, "QAUTO_") {
			return true
		}
	}
	return false
}

func readEnvFile(named string) (Source, error) {
	path := DefaultEnvFile()
	if named != "" {
		home, _ := os.UserHomeDir()
		if path, _ = absolutePath(home)(named); path == "" {
			path = named
		}
	}
	text, err := readText(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && named == "":
		return Source{}, nil
	case err != nil:
		return Source{}, fmt.Errorf("the env file cannot be read: %w; give --env-file the full path of one", err)
	}
	values, err := parseEnv(text)
	if err != nil {
		err = fmt.Errorf("the env file %s: %w", path, err)
	}
	return Source{path, values}, err
}

// readText understands what Notepad and PowerShell save: UTF-8 with a mark, and UTF-16.
func readText(path string) (string, error) {
	const largest = 1 << 20
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), largest))
	return string(text), err
}

// parseEnv goes line by line, so that an error can name the line without quoting it: it may hold a password.
func parseEnv(text string) (map[string]string, error) {
	// godotenv would expand the $ in a password such as Pa$5word to nothing.
	const hiddenDollar = "\uE000"
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "$", hiddenDollar).Replace(text)

	values := map[string]string{}
	var fault error
	for i, line := range strings.Split(text, "\n") {
		parsed, err := parseLine(line)
		if _, nameless := parsed[""]; (err != nil || nameless) && fault == nil {
			fault = fmt.Errorf("line %d must be NAME=value, with letters, digits and _ in the name and any quote closed", i+1)
		}
		for name, value := range parsed {
			values[strings.ToUpper(name)] = strings.ReplaceAll(value, hiddenDollar, "$")
		}
	}
	return values, fault
}

func parseLine(line string) (map[string]string, error) {
	// godotenv takes the comment after an empty value for the value.
	if name, value, ok := strings.Cut(line, "="); ok && strings.HasPrefix(strings.TrimSpace(value), "#") && !strings.HasPrefix(value, "#") {
		line = name + "="
	}
	return godotenv.Unmarshal(line)
}
