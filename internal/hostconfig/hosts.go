// Package hostconfig adds this server to an MCP host's configuration file, and takes it out again.
// The file is the user's: every byte outside the one entry stays as it was.
package hostconfig

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// EntryName is the name that the server has in a host.
const EntryName = "qauto"

// Host is a program that starts MCP servers.
type Host struct {
	// Name is what a user types, and Title is what its makers call it.
	Name, Title string

	aliases []string
	// section is the top-level key that holds the servers.
	section string
	// otherSections has that key for each name of a file that the host reads in another form.
	otherSections map[string]string
	format        format
	file          func(system) string
	// urlKey holds a shared server's URL. It is empty if the file takes only commands.
	urlKey string
	// stdioType and httpType are the entry's "type", for hosts that document one.
	stdioType, httpType string
}

// All returns every host.
func All() []Host {
	return []Host{
		{
			Name: "claude-desktop", Title: "Claude Desktop", aliases: []string{"claudeapp"},
			section: "mcpServers", format: jsonFormat{}, file: claudeDesktopFile,
		},
		{
			Name: "claude-code", Title: "Claude Code", aliases: []string{"claudecli", "claudecodecli"},
			section: "mcpServers", format: jsonFormat{}, urlKey: "url", stdioType: "stdio", httpType: "http",
			file: claudeCodeFile,
		},
		{
			Name: "cursor", Title: "Cursor", aliases: []string{"cursoride", "cursorcli"},
			section: "mcpServers", format: jsonFormat{}, urlKey: "url", stdioType: "stdio",
			file: func(s system) string { return filepath.Join(s.home, ".cursor", "mcp.json") },
		},
		{
			Name: "vscode", Title: "VS Code", aliases: []string{"code", "visualstudiocode"},
			section: "mcpServers", format: jsonFormat{}, urlKey: "url", stdioType: "stdio", httpType: "http",
			file: vsCodeFile, otherSections: map[string]string{"mcp.json": "servers"},
		},
		{
			Name: "gemini", Title: "Gemini CLI", aliases: []string{"geminicli", "googlegemini"},
			section: "mcpServers", format: jsonFormat{}, urlKey: "url", httpType: "http",
			file: func(s system) string { return filepath.Join(s.folder("GEMINI_CLI_HOME"), ".gemini", "settings.json") },
		},
		{
			Name: "codex", Title: "Codex", aliases: []string{"codexcli", "openaicodex"},
			section: "mcp_servers", format: tomlFormat{}, urlKey: "url",
			file: func(s system) string { return filepath.Join(s.folder("CODEX_HOME", ".codex"), "config.toml") },
		},
	}
}

// Names lists the name of every host.
func Names() []string {
	var names []string
	for _, host := range All() {
		names = append(names, host.Name)
	}
	return names
}

// Find returns the host with this name, in any case and with any separators.
func Find(name string) (Host, error) {
	normalize := strings.NewReplacer("-", "", "_", "", " ", "", ".", "").Replace
	wanted := normalize(strings.ToLower(name))
	for _, host := range All() {
		if wanted == normalize(host.Name) || slices.Contains(host.aliases, wanted) {
			return host, nil
		}
	}
	if wanted == "claude" {
		return Host{}, fmt.Errorf("%q is two hosts: say claude-desktop or claude-code", name)
	}
	return Host{}, fmt.Errorf("unknown host %q; the hosts are %s", name, strings.Join(Names(), ", "))
}

// File returns the file that the host reads for the user with this home folder.
func (h Host) File(home string) string {
	return h.file(system{os: runtime.GOOS, home: home, getenv: os.Getenv})
}

// in returns the host as it reads the file at path.
func (h Host) in(path string) Host {
	h.section = cmp.Or(h.otherSections[filepath.Base(path)], h.section)
	return h
}

// TakesURL reports whether the host's file can name a shared server.
func (h Host) TakesURL() bool { return h.urlKey != "" }

// system is what the path of a host's file depends on.
type system struct {
	os, home string
	getenv   func(string) string
}

// folder returns the value of a variable, or else a path below the home folder.
func (s system) folder(variable string, belowHome ...string) string {
	return cmp.Or(s.getenv(variable), filepath.Join(s.home, filepath.Join(belowHome...)))
}

// appSettings is where desktop applications keep their settings.
func (s system) appSettings() string {
	switch s.os {
	case "windows":
		return s.folder("APPDATA", "AppData", "Roaming")
	case "darwin":
		return filepath.Join(s.home, "Library", "Application Support")
	}
	return s.folder("XDG_CONFIG_HOME", ".config")
}

func claudeCodeFile(s system) string {
	// Where this older file exists, Claude Code reads no other.
	older := filepath.Join(s.folder("CLAUDE_CONFIG_DIR", ".claude"), ".config.json")
	if _, err := os.Stat(older); err == nil {
		return older
	}
	return filepath.Join(s.folder("CLAUDE_CONFIG_DIR"), ".claude.json")
}

func vsCodeFile(s system) string {
	// VS Code reads its profile's file too. An entry there stays there, or the server would be listed twice.
	profile := filepath.Join(s.appSettings(), "Code", "User", "mcp.json")
	if entry, _ := (Host{section: "servers", format: jsonFormat{}}).Read(profile); entry != nil {
		return profile
	}
	return filepath.Join(s.folder("COPILOT_HOME", ".copilot"), "mcp-config.json")
}

func claudeDesktopFile(s system) string {
	const file = "Claude/claude_desktop_config.json"
	if s.os == "windows" {
		// The MSIX build has a private copy of the folder, whose file hides the documented one.
		packages := filepath.Join(s.folder("LOCALAPPDATA", "AppData", "Local"), "Packages")
		private, _ := fs.Glob(os.DirFS(packages), "Claude_*/LocalCache/Roaming/"+file) // Only a bad pattern is an error.
		if len(private) > 0 {
			return filepath.Join(packages, private[0])
		}
	}
	return filepath.Join(s.appSettings(), file)
}
