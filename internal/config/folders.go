package config

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

const databaseName = "garage.db"

// Folders are this program's own. Either is empty for a user without a home folder.
type Folders struct{ Config, Data string }

// EnvFile is the env file that is read when none is named.
func (f Folders) EnvFile() string { return below(f.Config, ".env") }

// Database is the local garage when none is named.
func (f Folders) Database() string { return below(f.Data, databaseName) }

// ThrowawayKey is the file of the secret that throwaway accounts get their passwords from, without MCP_SECRET.
func (f Folders) ThrowawayKey() string { return below(f.Data, "throwaway.key") }

// DefaultEnvFile is the env file of this user's command line.
func DefaultEnvFile() string { return UserFolders(os.Getenv).EnvFile() }

// Home is os.UserHomeDir for a process with these variables. It is empty if they name no folder.
func Home(getenv func(string) string) string {
	if runtime.GOOS == "windows" {
		return getenv("USERPROFILE")
	}
	return getenv("HOME")
}

// UserFolders returns the folders that a process with these variables uses.
func UserFolders(getenv func(string) string) Folders {
	return foldersOn(runtime.GOOS, Home(getenv), getenv)
}

func foldersOn(system, home string, getenv func(string) string) Folders {
	folder := func(variable, belowHome string) string {
		if path := getenv(variable); filepath.IsAbs(path) {
			return path
		}
		return below(home, belowHome)
	}
	const ours = "qauto-mcp"
	switch system {
	case "darwin":
		both := below(home, "Library/Application Support/"+ours)
		return Folders{both, both}
	case "windows":
		return Folders{
			Config: below(folder("APPDATA", "AppData/Roaming"), ours),
			Data:   windowsData(home, folder("LOCALAPPDATA", "AppData/Local")),
		}
	}
	return Folders{below(folder("XDG_CONFIG_HOME", ".config"), ours), below(folder("XDG_DATA_HOME", ".local/share"), ours)}
}

// windowsData keeps a new garage out of AppData. Claude Desktop's MSIX build moves what its servers write there
// to a private cache, which an update can wipe. A garage that is already in either place stays in use.
func windowsData(home, localAppData string) string {
	preferred := below(home, ".qauto-mcp")
	if _, err := os.Stat(below(preferred, databaseName)); err == nil {
		return preferred
	}
	for _, pattern := range []string{"qauto-mcp/", "Packages/Claude_*/LocalCache/Local/qauto-mcp/"} {
		found, _ := fs.Glob(os.DirFS(localAppData), pattern+databaseName) // only a bad pattern is an error
		if len(found) > 0 {
			return filepath.Dir(filepath.Join(localAppData, found[0]))
		}
	}
	return preferred
}

// below joins a name to a folder. Without a folder there is no path, since a relative one would depend on the host.
func below(folder, name string) string {
	if folder == "" {
		return ""
	}
	return filepath.Join(folder, name)
}
