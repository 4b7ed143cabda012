package config

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"qauto-mcp/internal/models"
)

func verbatim(text string) (string, error) { return text, nil }

func trimmed(text string) (string, error) { return strings.TrimSpace(text), nil }

func oneOf(choices ...string) func(string) (string, error) {
	return func(text string) (string, error) {
		if text = strings.ToLower(text); !slices.Contains(choices, text) {
			return "", fmt.Errorf("must be one of %s", strings.Join(choices, ", "))
		}
		return text, nil
	}
}

func wholeNumber(most int) func(string) (int, error) {
	return func(text string) (int, error) {
		number, err := strconv.Atoi(text)
		if err != nil || number < 0 || number > most {
			return 0, fmt.Errorf("must be a whole number from 0 to %d", most)
		}
		return number, nil
	}
}

func boolean(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "1", "true", "yes", "on":
		return true, nil
	case "0", "false", "no", "off":
		return false, nil
	}
	return false, errors.New("must be true or false")
}

func duration(text string) (time.Duration, error) {
	if seconds, err := strconv.ParseFloat(text, 64); err == nil {
		text = strconv.FormatFloat(seconds, 'f', -1, 64) + "s"
	}
	length, err := time.ParseDuration(text)
	if err != nil || length <= 0 {
		return 0, errors.New("must be a number of seconds above zero, such as 30, 0.5 or 10s")
	}
	return length, nil
}

func level(text string) (slog.Level, error) {
	switch strings.ToUpper(text) {
	case "DEBUG", "TRACE", "VERBOSE": // other programs read LOG_LEVEL too, and have these
		return slog.LevelDebug, nil
	case "INFO":
		return slog.LevelInfo, nil
	case "WARNING", "WARN":
		return slog.LevelWarn, nil
	case "ERROR":
		return slog.LevelError, nil
	case "CRITICAL":
		return slog.LevelError + 4, nil
	}
	return 0, errors.New("must be one of DEBUG, INFO, WARNING, ERROR, CRITICAL")
}

func isHTTP(text string) (bool, error) {
	transport, err := oneOf("stdio", "streamable-http", "http")(text)
	return err == nil && transport != "stdio", err
}

func baseURL(text string) (*url.URL, error) {
	address, err := url.Parse(strings.TrimRight(text, "/"))
	isHTTP := err == nil && (address.Scheme == "http" || address.Scheme == "https")
	if !isHTTP || address.Hostname() == "" || strings.ContainsAny(text, "?#") {
		return nil, errors.New("must be an http or https URL that ends in /api, such as http://127.0.0.1:8080/api")
	}
	return address, nil
}

func absolutePath(home string) func(string) (string, error) {
	return func(text string) (string, error) {
		if strings.ContainsAny(text[:1], "$%:") { // $HOME/..., %APPDATA%\... and :memory: would become the names of files
			return "", errors.New("must be a plain path; only a leading ~ is expanded")
		}
		return filepath.Abs(ExpandHome(text, home))
	}
}

// ExpandHome replaces a leading ~ in a path with the home folder, if there is one.
func ExpandHome(path, home string) string {
	if rest, ok := strings.CutPrefix(path, "~"); ok && home != "" && (rest == "" || os.IsPathSeparator(rest[0])) {
		return filepath.Join(home, rest)
	}
	return path
}

func database(home string) func(string) (string, error) {
	return func(text string) (string, error) {
		// libpq's other syntax must not become a file's name.
		isKeywords := strings.Contains(text, "password=") || strings.Contains(text, "dbname=")
		switch scheme, _, isURL := strings.Cut(text, "://"); {
		case !isURL && !isKeywords:
			return absolutePath(home)(text)
		case scheme != "postgres" && scheme != "postgresql":
			return "", errors.New("must be the path of a file, or a postgres:// URL")
		}
		return text, nil
	}
}

func bindHost(text string) (string, error) {
	host := strings.Trim(text, "[]")
	if net.ParseIP(host) == nil && strings.ContainsAny(host, ":/ ") {
		return "", errors.New("must be an address such as 127.0.0.1 or 0.0.0.0, without a port")
	}
	return host, nil
}

func urlPath(text string) (string, error) {
	taken := slices.Contains([]string{"/health", "/ready", "/metrics"}, path.Clean(text))
	if taken || !strings.HasPrefix(text, "/") || strings.ContainsAny(text, "?# ") {
		return "", errors.New("must be a path such as /mcp, other than /health, /ready and /metrics")
	}
	return text, nil
}

func list(text string) []string {
	return strings.Fields(strings.ReplaceAll(strings.ToLower(text), ",", " "))
}

func hosts(text string) ([]string, error) {
	if strings.Contains(text, "/") {
		return nil, errors.New("must be host names separated by commas, such as garage.example.com, without https://")
	}
	return list(text), nil
}

func origins(text string) ([]string, error) {
	entries := list(text)
	for i, entry := range entries {
		entries[i] = strings.TrimSuffix(entry, "/")
		if strings.Contains(strings.Replace(entries[i], "://", "", 1), "/") {
			return nil, errors.New("must be origins separated by commas, such as https://chat.example.com, without a path")
		}
	}
	return entries, nil
}

func toolsets(text string) ([]string, error) {
	all := models.Toolset("").Choices()
	chosen := list(text)
	isUnknown := func(name string) bool { return name != "all" && !slices.Contains(all, name) }
	if len(chosen) == 0 || slices.ContainsFunc(chosen, isUnknown) {
		return nil, fmt.Errorf("must be all, or some of %s, separated by commas", strings.Join(all, ", "))
	}
	if slices.Contains(chosen, "all") {
		return all, nil
	}
	return chosen, nil
}
