package config

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWindowsKeepsOnlyAnExistingGarageInAppData(t *testing.T) {
	home := t.TempDir()
	wantGarage := func(want string) {
		t.Helper()
		if got := foldersOn("windows", home, func(string) string { return "" }).Database(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	wantGarage(filepath.Join(home, ".qauto-mcp", "garage.db"))

	// Each of these wins over those before it.
	for _, folder := range []string{
		"AppData/Local/Packages/Claude_abc/LocalCache/Local/qauto-mcp", "AppData/Local/qauto-mcp", ".qauto-mcp",
	} {
		garage := filepath.Join(home, folder, "garage.db")
		if err := os.MkdirAll(filepath.Dir(garage), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(garage, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		wantGarage(garage)
	}
}
