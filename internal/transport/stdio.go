package transport

import (
	"bufio"
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/server"
)

// After input ends, how long the server waits for each further reply: first as usual, then from cancelled calls.
const drainTimeout, cancelTimeout = 3500 * time.Millisecond, time.Second

// stdio stands between a host and the SDK, which would stop at the first bad line and lose replies when input ends.
type stdio struct {
	session  *mcp.ServerSession
	out      io.Writer
	wrote    chan struct{}
	running  context.Context // done when the server gives up on all calls
	stop     func()
	calls    sync.Map // the unanswered calls, by id
	nextTurn chan struct{}
	expected atomic.Int64 // lines that are still to be written
}

// ServeStdio gives a server to one host until input ends or ctx is done, and then answers the calls in flight.
// Like an os.File, out must be safe for concurrent writes.
func ServeStdio(ctx context.Context, mcpServer *server.Server, in io.Reader, out io.Writer) (err error) {
	s := &stdio{out: out, wrote: make(chan struct{}, 1), nextTurn: make(chan struct{})}
	close(s.nextTurn)
	s.running, s.stop = context.WithCancel(context.Background())
	defer s.stop()
	mcpServer.AddReceivingMiddleware(repeatableHandshake(mcpServer.Server), s.keepOrder(mcpServer.Kit))
	sdkInput, toSDK := io.Pipe()
	defer toSDK.Close()
	if s.session, err = mcpServer.Connect(s.running, &mcp.IOTransport{Reader: sdkInput, Writer: s, MaxLineLength: -1}, nil); err != nil {
		return err
	}
	reading, endInput := context.WithCancel(ctx)
	context.AfterFunc(s.running, endInput)
	go func() {
		defer endInput()
		s.readLines(reading, bufio.NewReader(in), toSDK)
	}()
	<-reading.Done()
	if !s.waitForReplies(drainTimeout) {
		s.stop() // an import then says how far it got
		s.waitForReplies(cancelTimeout)
		go s.calls.Range(s.abandon) // this blocks if the host has stopped reading
		s.waitForReplies(cancelTimeout)
	}
	return nil
}

func (s *stdio) waitForReplies(timeout time.Duration) bool {
	for s.expected.Load() > 0 {
		select {
		case <-s.wrote:
		case <-time.After(timeout):
			return false
		}
	}
	return true
}
