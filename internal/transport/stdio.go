package transport

import (
	"context"
	"io"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/server"
)

const (
	// drainPatience is how long, once input has ended, the server waits for each further reply.
	drainPatience = 3500 * time.Millisecond
	// lastWordsPatience is the same for calls that have been told to stop, and for a host that has stopped reading too.
	lastWordsPatience = time.Second
)

// ServeStdio serves one host until its input ends or ctx is done, and then answers the calls still in flight.
func ServeStdio(ctx context.Context, s *server.Server, in io.Reader, out io.Writer) error {
	s.AddReceivingMiddleware(repeatableHandshake(s.Server), takeTurns)
	identify := s.Kit.Identify
	s.Kit.Identify = func(extra *mcp.RequestExtra, handle string) models.Caller {
		if own := turnOf(extra); own != nil && !own.switches {
			defer own.pass()
		}
		return identify(extra, handle)
	}
	stopping, stopCalls := context.WithCancel(context.Background())
	defer stopCalls()
	conn := &stdioConn{
		incoming: make(chan jsonrpc.Message), closed: make(chan struct{}),
		replies: newReplies(out), turns: turns{kit: s.Kit, stopping: stopping},
	}
	// Calls in flight outlive ctx: a signal asks for a clean end.
	if _, err := s.Connect(context.WithoutCancel(ctx), conn, nil); err != nil {
		return err
	}
	defer conn.Close()

	inputEnded := make(chan struct{})
	go func() {
		defer close(inputEnded)
		conn.readLines(ctx, in)
	}()
	select {
	case <-inputEnded:
	case <-ctx.Done():
	case <-conn.closed: // the output is broken
		return nil
	}
	if !conn.replies.waitForAll(drainPatience) {
		stopCalls() // an import then says how far it got
		conn.replies.waitForAll(lastWordsPatience)
		go conn.replies.abandonAll()
		conn.replies.waitForAll(lastWordsPatience)
	}
	return nil
}

// stdioConn stands in for the SDK's stdio transport, which ends the session at the first bad line
// and drops the replies in flight at the end of input.
type stdioConn struct {
	incoming  chan jsonrpc.Message
	replies   *replies
	turns     turns
	closed    chan struct{}
	closeOnce sync.Once
}

func (c *stdioConn) Connect(context.Context) (mcp.Connection, error) { return c, nil }

func (c *stdioConn) SessionID() string { return "" }

func (c *stdioConn) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-c.incoming:
		return message, nil
	case <-c.closed:
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *stdioConn) Write(_ context.Context, message jsonrpc.Message) error {
	encoded, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	if response, ok := message.(*jsonrpc.Response); ok {
		err = c.replies.answer(response.ID, withoutQuotedParams(encoded))
	} else {
		err = c.replies.writeLine(encoded)
	}
	if err != nil {
		_ = c.Close()
	}
	return err
}

func (c *stdioConn) Close() error {
	c.closeOnce.Do(func() { close(c.closed) })
	return nil
}
