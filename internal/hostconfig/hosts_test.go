package hostconfig

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func mustFind(t testing.TB, name string) Host {
	t.Helper()
	host, err := Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return host
}

func TestFind(t *testing.T) {
	for typed, want := range map[string]string{
		"claude-desktop": "claude-desktop", "Claude Desktop": "claude-desktop", "claude_code": "claude-code",
		"CURSOR":  "cursor",
		"vs-code": "vscode", "VS Code": "vscode", "code": "vscode", "gemini-cli": "gemini", "codex-cli": "codex",
	} {
		if got := mustFind(t, typed).Name; got != want {
			t.Errorf("Find(%q) = %s, want %s", typed, got, want)
		}
	}
	for typed, want := range map[string]string{
		"claude": "claude-desktop or claude-code", "emacs": "cursor, vscode", "": "unknown host",
	} {
		if _, err := Find(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Find(%q): %v, want %q", typed, err, want)
		}
	}
}

func TestFileOfEachHost(t *testing.T) {
	for _, c := range []struct{ host, os, variable, want string }{
		{
			"claude-desktop", "darwin", "XDG_CONFIG_HOME",
			"/home/Library/Application Support/Claude/claude_desktop_config.json",
		},
		{"claude-desktop", "windows", "", "/home/AppData/Roaming/Claude/claude_desktop_config.json"},
		{"claude-desktop", "windows", "APPDATA", "/set/Claude/claude_desktop_config.json"},
		{"claude-desktop", "linux", "", "/home/.config/Claude/claude_desktop_config.json"},
		{"claude-code", "linux", "XDG_CONFIG_HOME", "/home/.claude.json"},
		{"claude-code", "windows", "CLAUDE_CONFIG_DIR", "/set/.claude.json"},
		{"cursor", "windows", "APPDATA", "/home/.cursor/mcp.json"},
		{"vscode", "linux", "", "/home/.copilot/mcp-config.json"},
		{"vscode", "windows", "COPILOT_HOME", "/set/mcp-config.json"},
		{"gemini", "darwin", "", "/home/.gemini/settings.json"},
		{"gemini", "linux", "GEMINI_CLI_HOME", "/set/.gemini/settings.json"},
		{"codex", "windows", "", "/home/.codex/config.toml"},
		{"codex", "linux", "CODEX_HOME", "/set/config.toml"},
	} {
		getenv := func(name string) string { return map[string]string{c.variable: "/set"}[name] }
		if got := filepath.ToSlash(mustFind(t, c.host).file(system{c.os, "/home", getenv})); got != c.want {
			t.Errorf("%s on %s with %q: %s, want %s", c.host, c.os, c.variable, got, c.want)
		}
	}
}

func TestFilesThatHideTheUsualOne(t *testing.T) {
	home := t.TempDir()
	for host, file := range map[string]string{
		"claude-desktop": "AppData/Local/Packages/Claude_abc123/LocalCache/Roaming/Claude/claude_desktop_config.json",
		"claude-code":    ".claude/.config.json",
	} {
		want := filepath.Join(home, file)
		must(t, os.MkdirAll(filepath.Dir(want), 0o700))
		must(t, os.WriteFile(want, nil, 0o600))
		if got := mustFind(t, host).file(system{"windows", home, func(string) string { return "" }}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestBuiltByGoRun(t *testing.T) {
	for path, want := range map[string]bool{
		"/tmp/go-build1234567/b001/exe/qauto-mcp":                            true,
		"C:/Users/a/AppData/Local/Temp/go-build42/b001/exe/qauto-mcp.exe":    true,
		"/home/a/.cache/go-build/5f/" + strings.Repeat("5f", 32) + "-d/main": true,
		"/anywhere/else/0a/" + strings.Repeat("0a", 32) + "-d/qauto-mcp":     true,
		"/home/a/go/bin/qauto-mcp":                                           false,
		"/home/a/go-build/qauto-mcp":                                         false,
		"/home/a/go-build2/exe/qauto-mcp":                                    false,
		"/tmp/qauto-mcp":                                                     false,
	} {
		if got := builtByGoRun(path); got != want {
			t.Errorf("builtByGoRun(%s) = %v", path, got)
		}
	}
}

func TestAnEntryInVSCodesProfileStaysThere(t *testing.T) {
	for name, settings := range map[string]string{
		"linux": ".config", "darwin": "Library/Application Support", "windows": "AppData/Roaming",
	} {
		host, home := mustFind(t, "vscode"), t.TempDir()
		profile := filepath.Join(home, settings, "Code", "User", "mcp.json")
		computer := system{os: name, home: home, getenv: func(string) string { return "" }}
		if _, err := host.Install(profile, Entry{Command: "qauto-mcp"}); err != nil || host.file(computer) != profile {
			t.Errorf("%s, with the entry: %s, %v", name, host.file(computer), err)
		}
		if _, err := host.Uninstall(profile); err != nil || host.file(computer) == profile {
			t.Errorf("%s, without the entry: %s, %v", name, host.file(computer), err)
		}
	}
}
