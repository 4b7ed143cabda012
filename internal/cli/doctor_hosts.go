package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/hostconfig"
	"qauto-mcp/internal/lists"
)

// checkHosts reports on each host whose own file has our entry.
func checkHosts(ctx context.Context, checks *checklist) {
	home, err := os.UserHomeDir()
	if err != nil {
		return
	}
	for _, host := range hostconfig.All() {
		path := host.File(home)
		entry, err := host.Read(path)
		switch {
		case err != nil:
			checks.add(host.Name, "", fmt.Errorf("cannot read %s: %w", path, err))
		case entry != nil:
			detail, err := checkEntry(ctx, host, *entry)
			if err != nil {
				err = fmt.Errorf("the entry in %s %w", path, err)
			}
			checks.add(host.Name, detail, err)
		}
	}
}

// checkEntry says what an entry opens. Its error continues a sentence that begins "the entry in FILE".
func checkEntry(ctx context.Context, host hostconfig.Host, entry hostconfig.Entry) (string, error) {
	install := fmt.Sprintf("run `qauto-mcp install %s`", host.Name)
	// Installing again keeps the entry's own args and env, so it cannot cure a fault in them.
	replace := fmt.Sprintf("run `qauto-mcp uninstall %s`, which drops the entry's args and env, and then %s",
		host.Name, install)
	if entry.Disabled {
		return "", errors.New("is turned off; remove its `enabled = false`")
	}
	if entry.URL != "" {
		return "connects to a shared server, which has its own garage", nil
	}
	if _, err := exec.LookPath(entry.Command); err != nil {
		return "", fmt.Errorf("would not start: %q is no program; %s", entry.Command, install)
	}
	program := filepath.Base(entry.Command)
	if !strings.HasPrefix(program, "qauto-mcp") && program != filepath.Base(os.Args[0]) {
		return "", warning{errors.New("is not checked, because it starts another program: " + program)}
	}
	if hostAddsVariables(entry) {
		return "", warning{errors.New("is not checked, because the host fills in its variables")}
	}
	theirs, err := entryConfig(entry)
	if err != nil {
		return "", fmt.Errorf("would not start: %w; mend that, or %s", err, replace)
	}
	if theirs.HTTP {
		return "", fmt.Errorf("would not start: it serves HTTP, and the host waits on stdio; %s", install)
	}
	if lost, found := unusedSetting(entry, theirs); found {
		if lost.Source == "flag" {
			return "", fmt.Errorf("sets %s in both its args and its env; remove one", lost.Name)
		}
		return "", fmt.Errorf("ignores the %s in its env; %s", lost.Name, install)
	}
	// The flags of this one run are left out: they are not what the user's commands usually open.
	ours, _ := config.Load(config.Inputs{Getenv: os.Getenv, Folders: config.UserFolders(os.Getenv)})
	if err := compareSettings(theirs, ours); err != nil {
		return "", fmt.Errorf("%w. Move any settings of this shell to %s. If it still differs, %s",
			err, config.DefaultEnvFile(), replace)
	}
	if err := startEntry(ctx, entry); err != nil {
		return "", fmt.Errorf("would not start: %w\nIf it starts another version than this one, %s", err, install)
	}
	if theirs.ReadOnly && !ours.ReadOnly {
		return "", warning{fmt.Errorf("starts read-only, unlike this command line; if you did not mean that, %s", replace)}
	}
	if path := relativePathIn(entry); path != "" {
		return "", warning{fmt.Errorf("names %q, which a host may look for in another folder; write the full path", path)}
	}
	return "starts on stdio with " + backendOf(theirs), nil
}

// relativePathIn returns a path of the entry that depends on the folder in which it is started, if it has one.
func relativePathIn(entry hostconfig.Entry) string {
	paths := []string{entry.Env["QAUTO_DATABASE"], entry.Env["QAUTO_FILES_DIR"]}
	for _, flag := range []string{"--env-file", "--database", "--config-dir", "--data-dir"} {
		_, path := cutFlag(entry.Args, flag)
		paths = append(paths, path)
	}
	relative, _ := lists.Find(paths, func(path string) bool {
		return path != "" && !filepath.IsAbs(path) && !strings.HasPrefix(path, "~") && !strings.Contains(path, "://")
	})
	return relative
}

// unusedSetting returns a setting that is in the entry's env, but takes its value from another source.
func unusedSetting(entry hostconfig.Entry, cfg config.Config) (config.Value, bool) {
	own := settingsIn(entry.Env)
	return lists.Find(cfg.Values, func(value config.Value) bool {
		// --http=false is meant to override MCP_TRANSPORT.
		return slices.Contains(own, value.Name) && value.Source != "environment" && value.Name != "MCP_TRANSPORT"
	})
}

// compareSettings returns the first thing that the command line has and an entry would lose.
func compareSettings(theirs, ours config.Config) error {
	switch {
	case !theirs.SameBackend(ours):
		return fmt.Errorf("would see another garage: %s, not %s", backendOf(theirs), backendOf(ours))
	case !strings.EqualFold(theirs.Email, ours.Email):
		return fmt.Errorf("would see another garage: its QAUTO_EMAIL is %q, not %q", theirs.Email, ours.Email)
	case ours.Password != "" && theirs.Password != ours.Password:
		return errors.New("does not have this command line's QAUTO_PASSWORD")
	case ours.ReadOnly && !theirs.ReadOnly:
		return errors.New("is not read-only, though this command line is")
	case theirs.FilesDir != ours.FilesDir:
		return fmt.Errorf("has another QAUTO_FILES_DIR: %s, not %s", theirs.FilesDir, ours.FilesDir)
	}
	return nil
}

// startEntry runs the entry itself, because its program may be another version than this one.
func startEntry(ctx context.Context, entry hostconfig.Entry) error {
	var env []string
	for name, value := range entryEnv(entry) {
		env = append(env, name+"="+value)
	}
	client, err := startServer(ctx, entry.Command, entry.Args, env)
	if err != nil {
		return err
	}
	_ = client.Close() // it has answered, which is all that is asked
	return nil
}
