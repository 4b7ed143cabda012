package inspect

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	// shutdownGrace is how long a server gets to end after its stdin closes, and again after SIGTERM.
	shutdownGrace = time.Second
	tailBytes     = 2000
)

// Command is a server that speaks MCP on stdio: a program and its arguments.
type Command []string

// talk starts the server and stops it. An error ends with the last part of what the server wrote on stderr.
func (c Command) talk(ctx context.Context, work func(*client) error) error {
	running, terminate := context.WithCancel(context.WithoutCancel(ctx))
	defer terminate()
	cmd := exec.CommandContext(running, c[0], c[1:]...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = shutdownGrace

	var stderr tailWriter
	stdout, stdoutWriter := io.Pipe()
	cmd.Stdout, cmd.Stderr = stdoutWriter, &stderr
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("cannot start the server: %w", err)
	}
	go func() {
		_ = cmd.Wait() // ProcessState has the outcome.
		stdoutWriter.Close()
	}()
	messages, messagesWriter := io.Pipe()
	stdoutErrors := make(chan error, 1)
	go func() {
		err := copyMessages(messagesWriter, stdout)
		messagesWriter.Close()
		_, _ = io.Copy(io.Discard, stdout) // Returns when the server has exited.
		stdoutErrors <- err
	}()

	speaksStdio := false
	err = Connected{&mcp.IOTransport{Reader: messages, Writer: stdin}}.talk(ctx, func(c *client) error {
		err := work(c)
		speaksStdio = c.protocol != ""
		return err
	})
	// Its stdin is closed now. A server that does not end by itself is terminated.
	defer time.AfterFunc(shutdownGrace, terminate).Stop()
	stdoutErr := <-stdoutErrors
	switch {
	case err == nil:
		return nil
	case errors.As(err, new(UsageError)):
		return err
	case stdoutErr != nil:
		err = stdoutErr
	case errors.Is(err, errClosed), errors.Is(err, syscall.EPIPE), errors.Is(err, fs.ErrClosed):
		err = fmt.Errorf("the server ended before it answered (%s)", cmd.ProcessState)
	case errors.Is(err, context.DeadlineExceeded) && !speaksStdio:
		err = fmt.Errorf("%w\nIf it serves HTTP instead of stdio, start it yourself and give its --url", err)
	}
	if text := stderr.String(); text != "" {
		err = fmt.Errorf("%w\nThe end of its stderr:\n%s", err, text)
	}
	return err
}

// copyMessages copies lines of JSON-RPC. It stops at any other line and quotes it, because the SDK's error does not.
func copyMessages(to io.Writer, from io.Reader) error {
	lines := bufio.NewScanner(from)
	lines.Buffer(nil, mcp.DefaultMaxLineLength)
	for lines.Scan() {
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		if _, err := jsonrpc.DecodeMessage(line); err != nil || !json.Valid(line) {
			return fmt.Errorf("the server printed %.200q on stdout, where a host takes only JSON-RPC; "+
				"print and log to stderr", line)
		}
		fmt.Fprintf(to, "%s\n", line) // Fails only once the inspection is over.
	}
	if lines.Err() != nil {
		return fmt.Errorf("the server printed a line of over %d MiB on stdout", mcp.DefaultMaxLineLength>>20)
	}
	return nil
}

// tailWriter keeps the end of what is written to it.
type tailWriter struct{ kept []byte }

func (t *tailWriter) Write(p []byte) (int, error) {
	t.kept = append(t.kept, p...)
	t.kept = t.kept[max(0, len(t.kept)-tailBytes):]
	return len(p), nil
}

func (t *tailWriter) String() string { return strings.TrimSpace(string(t.kept)) }
