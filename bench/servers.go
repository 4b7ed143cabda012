package main

import (
	"cmp"
	"context"
	"crypto/rand"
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

	insertFloor = "Insert floor"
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
	// binary is a qauto-mcp that is built already. It may be empty.
	binary string
}

// build compiles the Go peers and the product alike: without cgo, and stripped.
func (l lab) build(ctx context.Context) error {
	if _, err := runGo(ctx, ".", "build", "-ldflags=-s -w", "-o", l.dir, "./peers/..."); err != nil || l.binary != "" {
		return err
	}
	_, err := runGo(ctx, productDir, "build", "-ldflags=-s -w", "-o", l.dir, "./cmd/qauto-mcp")
	return err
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
		// The closest rival runs next, so that the machine changes least in between.
		l.peer(mcpGo, filepath.Join(l.dir, "mcpgo")),
		l.peer(typedSDK, filepath.Join(l.dir, "typed")),
		l.peer(floor, filepath.Join(l.dir, "bare")),
	}
}

// localGarage is the product on a database file of this name.
func (l lab) localGarage(file string) server {
	return l.product(oursLocal, "QAUTO_DATABASE="+filepath.Join(l.dir, file))
}

func (l lab) newGarage() server { return l.localGarage(rand.Text() + ".db") }

// filledGarage is a new garage that another process has filled, so that the filling is in no measure.
func (l lab) filledGarage(ctx context.Context, fill func(host *client) error) (server, error) {
	garage := l.newGarage()
	_, err := l.onStdio(ctx, garage, func(_ *process, host *client) (sample, error) { return nil, fill(host) })
	return garage, err
}

func (l lab) product(name string, env ...string) server {
	binary := cmp.Or(l.binary, filepath.Join(l.dir, "qauto-mcp"))
	return server{name: name, argv: []string{binary, "serve"}, env: env, listen: func(address string) []string {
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
	script := filepath.Join("peers", "python", "server.py")
	return l.peer(python, command.Path, "-I", script), strings.TrimSpace(string(output)), nil
}
