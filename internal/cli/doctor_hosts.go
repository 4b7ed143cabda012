package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/hostconfig"
)

// checkHosts reports on each host whose own file has our entry.
func checkHosts(ctx context.Context, report func(name, detail string, err error)) {
	home, err := os.UserHomeDir()
	if err != nil {
		return
	}
	for _, host := range hostconfig.All() {
		path := host.File(home)
		entry, err := host.Read(path)
		switch {
		case err != nil:
			// The user may not use this server there, so it is no failure.
			report(host.Name, fmt.Sprintf("not checked, because of %s: %v", path, err), nil)
		case entry != nil:
			detail, err := checkEntry(ctx, *entry)
			if err != nil {
				err = fmt.Errorf("the entry in %s %w; run `qauto-mcp install %s`, and check the entry's own args and env", path, err, host.Name)
			}
			report(host.Name, detail, err)
		}
	}
}

func checkEntry(ctx context.Context, entry hostconfig.Entry) (string, error) {
	if entry.URL != "" {
		return "connects to a shared server, which has its own garage", nil
	}
	if _, err := exec.LookPath(entry.Command); err != nil {
		return "", fmt.Errorf("would not start: %q is no program", entry.Command)
	}
	if program := filepath.Base(entry.Command); !strings.HasPrefix(program, "qauto-mcp") && program != filepath.Base(os.Args[0]) {
		return "not checked, because it starts another program: " + program, nil
	}
	if entry.ImportsEnv || strings.Contains(fmt.Sprint(entry.Args, entry.Env), "${") {
		return "not checked, because the host fills in its variables", nil
	}
	inputs, err := entryInputs(entry)
	if err != nil {
		return "", err
	}
	for _, name := range settingsIn(entry.Env) {
		if inputs.Getenv(name) == "" {
			return "", fmt.Errorf("ignores the %s in its env", name)
		}
	}
	theirs, err := config.Load(inputs)
	// The flags of this one run are left out: they are not what the user's commands usually open.
	ours, _ := config.Load(config.Inputs{Getenv: os.Getenv, Folders: config.UserFolders(os.Getenv)})
	switch {
	case err != nil:
		return "", fmt.Errorf("would not start: %w", err)
	case theirs.HTTP:
		return "", errors.New("would not start: it serves HTTP, and the host waits on stdio")
	case !theirs.SameBackend(ours):
		return "", fmt.Errorf("would see another garage: %s, not %s", backendOf(theirs), backendOf(ours))
	case !strings.EqualFold(theirs.Email, ours.Email):
		return "", fmt.Errorf("would see another garage: its QAUTO_EMAIL is %q, not %q (set it in the env file)", theirs.Email, ours.Email)
	}
	return "starts on stdio with " + backendOf(theirs), startEntry(ctx, entry)
}

// entryInputs reads an entry as the server would, under a host that passes on none of the shell's variables.
func entryInputs(entry hostconfig.Entry) (config.Inputs, error) {
	command, args, err := newRootCommand().Find(entry.Args)
	if err != nil || command.Flag("http") == nil || command.ParseFlags(args) != nil || command.Flags().NArg() > 0 {
		// The args are not quoted, since they may hold a password.
		return config.Inputs{}, errors.New("would not start: it has args that `qauto-mcp serve` does not take")
	}
	return configInputs(command, func(name string) string { return entry.Env[name] }), nil
}

// startEntry runs the entry itself, because its program may be another version than this one.
func startEntry(ctx context.Context, entry hostconfig.Entry) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	server := exec.CommandContext(ctx, entry.Command, entry.Args...)
	for _, name := range []string{"HOME", "USERPROFILE", "PATH"} {
		server.Env = append(server.Env, name+"="+os.Getenv(name))
	}
	for name, value := range entry.Env {
		server.Env = append(server.Env, name+"="+value)
	}
	client, err := newMCPClient(nil).Connect(ctx, &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		return fmt.Errorf("would not start: %w", err)
	}
	_ = client.Close() // it has answered, which is all that is asked
	return nil
}
