//go:build unix

package hostconfig

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func wantMode(t *testing.T, path string, want fs.FileMode) {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	if got := info.Mode().Perm(); got != want {
		t.Errorf("%s has mode %v, want %v", path, got, want)
	}
}

func TestMissingFile(t *testing.T) {
	host, folder := mustFind(t, "gemini"), t.TempDir()
	path := filepath.Join(folder, "a", "b", "config")
	if result, err := host.Uninstall(path); err != nil || result.Changed {
		t.Fatalf("%+v, %v", result, err)
	}
	wantFiles(t, folder)

	_, err := host.Install(path, Entry{Command: binary})
	must(t, err)
	wantText(t, path, host.Snippet("", Entry{Command: binary}))
	wantMode(t, path, 0o600)
	wantFiles(t, filepath.Dir(path), "config")

	_, err = host.Uninstall(path)
	must(t, err)
	wantText(t, path, "{\n  \"mcpServers\": {}\n}\n")
}

func TestModeIsKeptAndTheBackupIsPrivate(t *testing.T) {
	path := configWith(t, "{}")
	must(t, os.Chmod(path, 0o664))
	must(t, os.WriteFile(path+backupSuffix, nil, 0o644))
	_, err := mustFind(t, "cursor").Install(path, Entry{Command: binary})
	must(t, err)
	wantMode(t, path, 0o664)
	wantMode(t, path+backupSuffix, 0o600)
	wantFiles(t, filepath.Dir(path), "config", "config"+backupSuffix)
}

func TestOwnerIsKept(t *testing.T) {
	const owner = 4242
	path := configWith(t, "{}")
	if os.Chown(path, owner, owner) != nil {
		t.Skip("only root can give a file away")
	}
	_, err := mustFind(t, "cursor").Install(path, Entry{Command: binary})
	must(t, err)
	info, err := os.Stat(path)
	must(t, err)
	if stat := info.Sys().(*syscall.Stat_t); stat.Uid != owner || stat.Gid != owner {
		t.Errorf("owner %d:%d", stat.Uid, stat.Gid)
	}
}

func TestLinkStaysALink(t *testing.T) {
	for _, targetExists := range []bool{true, false} {
		host, root := mustFind(t, "codex"), t.TempDir()
		t.Chdir(root)
		must(t, os.MkdirAll("dotfiles/codex", 0o700))
		must(t, os.Symlink("dotfiles/codex", "home"))
		must(t, os.Symlink("../real", "home/config"))
		must(t, os.Symlink("home/config", "config"))
		if targetExists {
			must(t, os.WriteFile("dotfiles/real", nil, 0o600))
		}
		_, err := host.Install("config", Entry{Command: binary})
		must(t, err)
		wantText(t, "dotfiles/real", host.Snippet("", Entry{Command: binary}))
		wantFiles(t, "dotfiles", "codex", "real")
		for _, link := range []string{"config", "home/config"} {
			if _, err := os.Readlink(link); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestOnlyAFileIsEdited(t *testing.T) {
	folder := t.TempDir()
	loop := filepath.Join(folder, "loop")
	must(t, os.Symlink(loop, loop))
	for path, want := range map[string]string{folder: "not a file", loop: "symbolic links"} {
		_, err := mustFind(t, "cursor").Install(path, Entry{Command: binary})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", path, err, want)
		}
	}
}

func TestNoBackupNoChange(t *testing.T) {
	path := configWith(t, "{}")
	must(t, os.Mkdir(path+backupSuffix, 0o700))
	_, err := mustFind(t, "cursor").Install(path, Entry{Command: binary})
	if err == nil || !strings.Contains(err.Error(), "backup") {
		t.Errorf("got %v", err)
	}
	wantText(t, path, "{}")
}

func TestAHostsOwnWriteIsNotLost(t *testing.T) {
	path := configWith(t, "{}")
	file, err := readConfig(path)
	must(t, err)
	must(t, os.WriteFile(path, []byte(`{"a":1}`), 0o600))
	if _, err := file.replace("ours"); err == nil {
		t.Error("no error")
	}
	wantText(t, path, `{"a":1}`)
}
