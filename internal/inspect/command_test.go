package inspect

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// TestMain lets the test binary stand in for a server: "act-as-server HOW".
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "act-as-server" {
		actAsServer(os.Args[2])
		return
	}
	m.Run()
}

func actAsServer(how string) {
	fmt.Fprintln(os.Stderr, strings.Repeat("early\n", tailBytes)+"\x1b[31mlast words")
	switch how {
	case "crash":
		os.Exit(3)
	case "hang":
		signal.Ignore(syscall.SIGTERM)
		time.Sleep(time.Hour)
	case "banner":
		fmt.Println("Starting \x1b[1mserver")
	case "log":
		fmt.Println(`{"level":"info"}`)
		return
	}
	_ = fullServer(nil).Run(context.Background(), &mcp.StdioTransport{})
	if how == "linger" {
		time.Sleep(time.Hour)
	}
}

func TestCommand(t *testing.T) {
	t.Parallel()
	for _, how := range []string{"well", "linger"} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			report, err := Inspect(t.Context(), Command{os.Args[0], "act-as-server", how})
			if err != nil {
				t.Fatal(err)
			}
			wantFullReport(t, report, oldProtocol)
		})
	}
}

func TestCommandFailures(t *testing.T) {
	for how, want := range map[string]string{
		"crash":  "ended before it answered (exit status 3)",
		"banner": `printed "Starting \x1b[1mserver" on stdout`,
		"log":    `printed "{\"level\":\"info\"}" on stdout`,
	} {
		_, err := Inspect(t.Context(), Command{os.Args[0], "act-as-server", how})
		wantError(t, err, want, `\u001b[31mlast words`)
		if err != nil && len(err.Error()) > 2*tailBytes {
			t.Errorf("%s: an error of %d bytes", how, len(err.Error()))
		}
	}
	_, err := Inspect(t.Context(), Command{"no-such-mcp-server"})
	wantError(t, err, "cannot start the server", "no-such-mcp-server")
}

func TestCommandThatHangsIsStopped(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	_, err := Inspect(ctx, Command{os.Args[0], "act-as-server", "hang"})
	wantError(t, err, "initialize: the server did not answer in time", "--timeout", "give its --url")
}

func TestASlowToolIsNotTakenForAnHTTPServer(t *testing.T) {
	t.Parallel()
	err := Command{os.Args[0], "act-as-server", "well"}.talk(t.Context(), func(c *client) error {
		_, err := c.handshake(t.Context(), noCapabilities)
		return errors.Join(err, context.DeadlineExceeded)
	})
	if err == nil || strings.Contains(err.Error(), "--url") {
		t.Errorf("got %v", err)
	}
}
