package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// The servers, as the tables name them.
const (
	ours      = "qauto-mcp"
	oursLocal = "qauto-mcp, local garage"
	typedSDK  = "Go SDK, typed"
	mcpGo     = "mcp-go"
	python    = "Python mcp"
	floor     = "net/http floor"
)

// productDir is the product's module, seen from this one.
const productDir = ".."

// server is a program under test.
type server struct {
	name string
	argv []string
	env  []string
	// listen gives the further arguments that make it serve HTTP instead of stdio.
	listen func(address string) []string
}

// lab is the built programs, their backend, and a folder for their files.
type lab struct {
	dir, backendURL string
}

// build compiles the product and the Go peers alike: without cgo, and stripped.
func (l lab) build(ctx context.Context) error {
	for module, packages := range map[string]string{productDir: "./cmd/qauto-mcp", ".": "./peers/..."} {
		if _, err := runGo(ctx, module, "build", "-ldflags=-s -w", "-o", l.dir, packages); err != nil {
			return err
		}
	}
	return nil
}

func runGo(ctx context.Context, dir string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir, command.Env = dir, append(os.Environ(), "CGO_ENABLED=0")
	output, err := command.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, output)
	}
	return string(output), nil
}

// goServers are those that need nothing installed.
func (l lab) goServers() []server {
	return []server{
		l.product(ours, "QAUTO_BASE_URL="+l.backendURL, "QAUTO_EMAIL=owner@example.com", "QAUTO_PASSWORD="+password),
		l.peer(mcpGo, filepath.Join(l.dir, "mcpgo")), // the closest rival runs next, so that the machine changes least in between
		l.peer(typedSDK, filepath.Join(l.dir, "typed")),
		l.peer(floor, filepath.Join(l.dir, "bare")),
	}
}

// localGarage is the product on a database file of this name.
func (l lab) localGarage(file string) server {
	return l.product(oursLocal, "QAUTO_DATABASE="+filepath.Join(l.dir, file))
}

func (l lab) product(name string, env ...string) server {
	return server{name: name, argv: []string{filepath.Join(l.dir, "qauto-mcp"), "serve"}, env: env, listen: func(address string) []string {
		_, port, _ := net.SplitHostPort(address)
		return []string{"--http", "--port", port}
	}}
}

func (l lab) peer(name string, argv ...string) server {
	return server{name: name, argv: append(argv, "-backend", l.backendURL), listen: func(address string) []string {
		return []string{"-listen", address}
	}}
}

// pythonPeer also returns the versions in use. It fails where the interpreter lacks the package.
func (l lab) pythonPeer(ctx context.Context, interpreter string) (_ server, versions string, err error) {
	const probe = `import importlib.metadata, platform, mcp.server.fastmcp
print(f"Python {platform.python_version()} with mcp {importlib.metadata.version('mcp')}")`
	command := exec.CommandContext(ctx, interpreter, "-I", "-c", probe)
	output, err := command.Output()
	if err != nil {
		return server{}, "", err
	}
	return l.peer(python, command.Path, "-I", filepath.Join("peers", "python", "server.py")), strings.TrimSpace(string(output)), nil
}
