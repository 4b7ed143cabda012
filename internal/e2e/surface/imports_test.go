package surface

import (
	"go/build"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// mayImport is the table of docs/architecture.md: what each package may use of this module,
// and of the libraries that mark a layer.
var mayImport = map[string]string{
	"lists": "", "words": "", "logging": "", "seal": "", "secret": "", "models": "", "data": "models", "hostconfig": "",

	"config":    "models",
	"page":      "models",
	"calendar":  "models",
	"inspect":   "mcp jsonrpc auth oauthex",
	"logbook":   "models",
	"economy":   "logbook models",
	"logfile":   "logbook sheet cell models",
	"sheet":     "cell models",
	"cell":      "models",
	"roster":    "models",
	"wording":   "logbook economy logfile sheet cell models",
	"qauto":     "logbook models",
	"session":   "qauto models",
	"catalog":   "qauto models data",
	"garage":    "logbook qauto session catalog economy models",
	"upkeep":    "logbook garage qauto session economy models",
	"transfer":  "logbook garage qauto session catalog economy logfile page calendar upkeep config models",
	"qa":        "logbook garage qauto session catalog models",
	"store":     "models sql",
	"ledger":    "logbook store models",
	"api":       "ledger logbook wording models data",
	"toolkit":   "models mcp jsonrpc",
	"tools":     "logbook wording toolkit session catalog garage upkeep transfer qa models",
	"resources": "toolkit catalog transfer page models",
	"prompts":   "toolkit garage wording models",
	"oauth":     "config qauto session store models auth oauthex",
	"app":       "oauth config qauto session catalog garage upkeep transfer qa api ledger store models",
	"server":    "app oauth config toolkit tools resources prompts session models mcp jsonrpc",
	"transport": "server oauth auth calendar page config toolkit models mcp jsonrpc",
	"cli": "transport server app config inspect hostconfig page transfer roster economy wording models " +
		"mcp jsonrpc cobra",
	"qauto-mcp": "cli",
}

// helpers know nothing of the product, so any package may use them.
const helpers = "lists words logging seal secret"

func TestImportsGoOneWay(t *testing.T) {
	checked := 0
	visit := func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if slices.Contains([]string{"testdata", "testkit", "pgtest", "e2e"}, entry.Name()) {
			return fs.SkipDir
		}
		found, _ := build.ImportDir(dir, 0) // a folder without Go files has no imports
		if len(found.GoFiles) > 0 {
			checked++
		}
		for _, imported := range found.Imports {
			marksALayer := strings.HasPrefix(imported, "qauto-mcp/") || strings.Contains(imported, "go-sdk") ||
				imported == "database/sql" || path.Base(imported) == "cobra"
			if marksALayer && !slices.Contains(strings.Fields(mayImport[entry.Name()]+" "+helpers), path.Base(imported)) {
				t.Errorf("%s must not import %s", entry.Name(), imported)
			}
		}
		return nil
	}
	for _, top := range []string{"cmd", "data", "internal"} {
		if err := filepath.WalkDir(root+top, visit); err != nil {
			t.Fatal(err)
		}
	}
	if checked != len(mayImport) {
		t.Errorf("there are %d packages, and the table has %d", checked, len(mayImport))
	}
}
