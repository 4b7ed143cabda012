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

const maxEnvFileBytes = 1 << 20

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

// readChosenEnvFile reads the file that the user named, which must exist, or else the default one, which need not.
func readChosenEnvFile(in Inputs, home string) (Source, error) {
	if in.EnvFile == "" {
		return readEnvFile(in.Folders.EnvFile())
	}
	path, err := filepath.Abs(ExpandHome(in.EnvFile, home))
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		return Source{}, unreadable(err)
	}
	return readEnvFile(path)
}

func unreadable(err error) error {
	return fmt.Errorf("the env file cannot be read: %w; give --env-file the full path of one", err)
}

func readEnvFile(path string) (Source, error) {
	text, err := readText(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Source{}, nil
	case err != nil:
		return Source{}, unreadable(err)
	}
	values, err := parseEnv(text)
	if err != nil {
		err = fmt.Errorf("the env file %s: %w", path, err)
	}
	return Source{path, values}, err
}

// readText understands what Notepad and PowerShell save: UTF-8 with a mark, and UTF-16.
func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, maxEnvFileBytes+1))
	if len(text) > maxEnvFileBytes {
		return "", fmt.Errorf("%s is larger than 1 MiB", path)
	}
	return string(text), err
}

// These stand in for characters that godotenv would change: the $ in Pa$5word, and the \ in "C:\Users".
const hiddenDollar, hiddenBackslash = "\uE000", "\uE001"

// parseEnv goes line by line, so that an error can name the line without quoting it: it may hold a password.
func parseEnv(text string) (map[string]string, error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "$", hiddenDollar).Replace(text)

	values := map[string]string{}
	var fault error
	for i, line := range strings.Split(text, "\n") {
		parsed, err := parseLine(line)
		if _, nameless := parsed[""]; (err != nil || nameless) && fault == nil {
			fault = fmt.Errorf("line %d must be NAME=value, with letters, digits and _ in the name and any quote closed", i+1)
		}
		for name, value := range parsed {
			values[strings.ToUpper(name)] = strings.NewReplacer(hiddenDollar, "$", hiddenBackslash, `\`).Replace(value)
		}
	}
	return values, fault
}

func parseLine(line string) (map[string]string, error) {
	// godotenv takes the comment after an empty value for the value.
	name, value, ok := strings.Cut(line, "=")
	if ok && strings.HasPrefix(strings.TrimSpace(value), "#") && !strings.HasPrefix(value, "#") {
		line = name + "="
	}
	// A backslash in a path is no escape, unless the user has doubled every one.
	if setsPath(line) && strings.Contains(strings.ReplaceAll(line, `\\`, ""), `\`) {
		line = strings.ReplaceAll(line, `\`, hiddenBackslash)
	}
	return godotenv.Unmarshal(line)
}

func setsPath(line string) bool {
	name := strings.ToUpper(strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line), "export")))
	return strings.HasPrefix(name, "QAUTO_DATABASE") || strings.HasPrefix(name, "QAUTO_FILES_DIR")
}
