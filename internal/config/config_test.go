package config

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func parse(values map[string]string) (Config, error) { return Parse(Source{"test", values}) }

func TestValuesAsPeopleWriteThem(t *testing.T) {
	cfg, err := parse(map[string]string{
		"QAUTO_BASE_URL": " http://127.0.0.1:8080/api/ ", "QAUTO_PASSWORD": " spaced ", "QAUTO_FILES_DIR": "~/fuel",
		"MCP_TRANSPORT": "Streamable-HTTP", "MCP_HOST": "[::1]", "MCP_TOOLSETS": "cars, ALL", "MCP_READ_ONLY": "Yes",
		"LOG_LEVEL": "warning", "MCP_LOG_LEVEL": "trace", "LOG_HTTP_BODIES": "OFF", "MCP_PORT": " ",
	})
	if err != nil {
		t.Fatal(err)
	}
	got := []any{
		cfg.BaseURL.String(), cfg.Password, cfg.FilesDir, cfg.HTTP, cfg.Host,
		len(cfg.Toolsets), cfg.ReadOnly, cfg.LogLevel, cfg.SDKLogLevel, cfg.LogBodies, cfg.Port,
	}
	want := []any{
		"http://127.0.0.1:8080/api", " spaced ", filepath.Join(cfg.Home, "fuel"), true, "::1",
		7, true, slog.LevelWarn, slog.LevelDebug, false, 8000,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	for text, want := range map[string]time.Duration{
		"": 30 * time.Second, "0.5": 500 * time.Millisecond, "10s": 10 * time.Second, "1e1": 10 * time.Second,
	} {
		if cfg, err := parse(map[string]string{"QAUTO_TIMEOUT": text}); err != nil || cfg.Timeout != want {
			t.Errorf("QAUTO_TIMEOUT=%s gives %s, %v", text, cfg.Timeout, err)
		}
	}
}

func TestABadValueNamesItsSetting(t *testing.T) {
	for name, values := range map[string][]string{
		"QAUTO_BASE_URL": {
			"qauto.example/api", "ftp://qauto.example/api", "http:///api", "http://qauto.example/api?x=1", "${URL}",
		},
		"QAUTO_TIMEOUT": {"0", "-1", "NaN", "Inf", "1e30", "soon"},
		"QAUTO_DATABASE": {
			"mysql://db/garage", "${user_config.database}", "${HOME}/garage.db", "$HOME/garage.db", ":memory:",
		},
		"MCP_TRANSPORT":        {"sse"},
		"MCP_HOST":             {"127.0.0.1:8000"},
		"MCP_PORT":             {"65536", "-1", "80.5"},
		"MCP_HTTP_PATH":        {"mcp", "/health/", "//health"},
		"MCP_ALLOWED_HOSTS":    {"https://garage.example"},
		"MCP_ALLOWED_ORIGINS":  {"https://chat.example/page"},
		"MCP_FALLBACK_ACCOUNT": {"maybe"},
		"MCP_SECRET":           {"${SECRET}"},
		"MCP_SIGNUP":           {"invite", "code"},
		"MCP_TOOLSETS":         {"car", ","},
		"MCP_READ_ONLY":        {"ture"},
		"LOG_LEVEL":            {"loud"},
		"LOG_FORMAT":           {"xml"},
	} {
		for _, value := range values {
			if _, err := parse(map[string]string{name: value}); err == nil || !strings.HasPrefix(err.Error(), name+"=") {
				t.Errorf("%s=%s gives %v", name, value, err)
			}
		}
	}
}

func TestNoSecretIsShown(t *testing.T) {
	for name, values := range map[string][]string{
		"QAUTO_PASSWORD": {"Secret1"}, "MCP_SECRET": {"Secret1"}, "MCP_SIGNUP_CODE": {"Secret1"},
		"QAUTO_BASE_URL": {
			"https://guest:Secret1@qauto.example/api", "guest:Secret1@qauto.example",
			"https://guest:a/b@Secret1@qauto.example/api",
		},
		"QAUTO_DATABASE": {
			"postgres://app:Secret1@db/garage", "mysql://app:Secret1@db", "host=db password=Secret1",
			"postgres://db/garage?password=Secret1&sslmode=disable", "postgres://db:5432/garage?password=a@Secret1",
		},
	} {
		for _, value := range values {
			cfg, err := parse(map[string]string{name: value})
			shown := fmt.Sprint(cfg.Values, err)
			inFileName := strings.Contains(cfg.Database, "password=Secret1") && !strings.Contains(cfg.Database, "://")
			if strings.Contains(shown, "Secret1") || inFileName {
				t.Errorf("%s=%s is shown as %s, and the database is %s", name, value, shown, cfg.Database)
			}
		}
	}
}

func writeEnvFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), ".env")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEnvFilesAsEditorsSaveThem(t *testing.T) {
	const plain = "QAUTO_EMAIL=a@example.com\nQAUTO_PASSWORD=Pa$5W#rd\nMCP_SECRET=\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	for _, text := range []string{
		plain, "\uFEFF" + plain, utf16, strings.ReplaceAll(plain, "\n", "\r\n"), strings.ReplaceAll(plain, "\n", "\r"),
		"# mine\n\nexport QAUTO_EMAIL = 'a@example.com' # me\n  qauto_password=\"Pa$5W#rd\"\nMCP_SECRET= # none yet",
	} {
		source, err := readEnvFile(writeEnvFile(t, text))
		want := map[string]string{"QAUTO_EMAIL": "a@example.com", "QAUTO_PASSWORD": "Pa$5W#rd", "MCP_SECRET": ""}
		if diff := cmp.Diff(want, source.Values); diff != "" || err != nil {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
}

func TestABadLineIsNamedButNotQuoted(t *testing.T) {
	for _, line := range []string{
		`QAUTO_PASSWORD="Secret1`, "QAUTO_PASSWORD Secret1", "Secret1", "QAUTO-PASSWORD!=Secret1",
	} {
		_, err := readEnvFile(writeEnvFile(t, "LOG_LEVEL=INFO\n"+line+"\n"))
		if err == nil || !strings.Contains(err.Error(), "line 2") || strings.Contains(err.Error(), "Secret1") {
			t.Errorf("%s gives %v", line, err)
		}
	}
}

func TestAHugeEnvFileIsNotReadInPart(t *testing.T) {
	_, err := readEnvFile(writeEnvFile(t, strings.Repeat("#", maxEnvFileBytes)+"\nMCP_READ_ONLY=true\n"))
	if err == nil || !strings.Contains(err.Error(), "larger than 1 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestTheExampleFileIsValid(t *testing.T) {
	example, err := os.ReadFile("../../.env.example")
	if err != nil {
		t.Fatal(err)
	}
	// "#NAME=value" is turned on, and "# text" stays a comment.
	values, err := parseEnv(strings.NewReplacer("\n# ", "\n# ", "\n#", "\n").Replace(string(example)))
	if _, parseErr := parse(values); err != nil || parseErr != nil || len(values) != len(Names()) {
		t.Errorf("%d settings: %v, %v", len(values), err, parseErr)
	}
}

func TestAQuotedWindowsPathMeansWhatItSays(t *testing.T) {
	for written, want := range map[string]string{
		`"C:\Users\new\räder.db"`: `C:\Users\new\räder.db`,
		`'C:\Fuel logs\' # mine`:  `C:\Fuel logs\`,
		`"C:\Fuel logs\"`:         `C:\Fuel logs\`,
		`"\\nas\cars"`:            `\\nas\cars`,
		`"C:\\Users\\new"`:        `C:\Users\new`,
		`C:\Users\new`:            `C:\Users\new`,
	} {
		got, err := parseEnv("QAUTO_DATABASE=" + written + "\nexport qauto_files_dir = " + written + "\n" +
			`QAUTO_PASSWORD="a\"b"`)
		wantValues := map[string]string{"QAUTO_DATABASE": want, "QAUTO_FILES_DIR": want, "QAUTO_PASSWORD": `a"b`}
		if diff := cmp.Diff(wantValues, got); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", written, err, diff)
		}
	}
}
