package classroom

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/testkit"
)

// callAndHangUp starts calls as the light user. The returned function closes their connections.
func callAndHangUp(
	t *testing.T, server *testkit.Process, revision string, count int, tool string, args testkit.Args,
) (hangUp func()) {
	client := testkit.Connect(t, testkit.HTTPTransport(t, server.URL, testkit.Credentials(lightUser)), revision)
	ctx, cancel := context.WithCancel(t.Context())
	var calling sync.WaitGroup
	for range count {
		calling.Go(func() {
			if reply, err := client.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: args}); err == nil {
				t.Errorf("%s was answered: %v", tool, reply.StructuredContent)
			}
		})
	}
	return func() { cancel(); calling.Wait() }
}

func testCallsEndWhenTheirClientHangsUp(t *testing.T, newGarage garageMaker) {
	gate, settings := newGate(t, newGarage(t))
	r := newRoom(t, settings)
	gate.shut(everything)
	defer close(gate.opened)
	waitFor := func(what string, requests, atQAuto int) {
		testkit.Eventually(t, what, func() bool {
			return inFlight(t, r.Process) == requests && int(gate.held.Load()) == atQAuto
		})
	}
	for _, revision := range mcp.SupportedProtocolVersions() {
		gate.stopped.Store(0)
		hangUpRunning := callAndHangUp(t, r.Process, revision, callsAtOnce, "get_cars", nil)
		waitFor("the calls to run", callsAtOnce, callsAtOnce)
		hangUpQueued := callAndHangUp(t, r.Process, revision, 5, "get_cars", nil)
		waitFor("more calls to queue", callsAtOnce+5, callsAtOnce)
		hangUpQueued()
		waitFor("the queue to empty on "+revision, callsAtOnce, callsAtOnce)
		hangUpRunning()
		waitFor("the calls to stop on "+revision, 0, 0)
		testkit.Equal(t, gate.stopped.Load(), callsAtOnce)
	}
}

func TestAnImportStopsWhenItsClientHangsUp(t *testing.T) {
	t.Parallel()
	const fills = 1000
	for _, revision := range mcp.SupportedProtocolVersions() {
		t.Run(revision, func(t *testing.T) {
			hosted := testkit.NewHosted(t)
			server := testkit.ServeHTTP(t, hosted.Account(t, lightUser))
			hosted.On("POST /expenses", fills, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
				time.Sleep(20 * time.Millisecond)
				next.ServeHTTP(w, r)
			})
			request := testkit.Args{"text": dailyLog(fills), "brand": "Audi", "model": "TT", "apply": true}
			hangUp := callAndHangUp(t, server, revision, 1, "import_expenses", request)
			testkit.Eventually(t, "the first fill", func() bool { return hosted.Count("POST /expenses") > 0 })
			hangUp()
			testkit.Eventually(t, "the import to end", func() bool {
				return strings.Contains(server.Log.String(), "tool=import_expenses")
			})
			if hosted.Count("POST /expenses") == fills {
				t.Error("the import went on to its end")
			}
		})
	}
}

// The client keeps asking and never reads, until the buffers between them are full and the server's write waits.
func TestAClientThatStopsReadingIsDropped(t *testing.T) {
	testkit.OnlyLarge(t)
	t.Parallel()
	const list = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`
	for name, test := range map[string]struct {
		start   func(testing.TB, testkit.Settings) *testkit.Process
		request string
	}{
		"MCP": {testkit.ServeHTTP, "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n" +
			fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(list), list)},
		"REST": {testkit.ServeAPI, "GET /api/cars/models HTTP/1.1\r\nHost: localhost\r\n\r\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			address, _ := url.Parse(test.start(t, nil).URL)
			conn, err := net.Dial("tcp", address.Host)
			if err != nil {
				t.Fatal(err)
			}
			defer conn.Close()
			for err = conn.SetDeadline(time.Now().Add(2 * time.Minute)); err == nil; {
				_, err = conn.Write([]byte(test.request))
			}
			if errors.Is(err, os.ErrDeadlineExceeded) {
				t.Error("the server kept the connection")
			}
		})
	}
}
