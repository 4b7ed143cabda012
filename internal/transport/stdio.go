package transport

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/server"
)

const (
	// drainTimeout is how long the server waits for each further reply after its input has ended.
	drainTimeout = 3500 * time.Millisecond
	// cancelTimeout is the same for calls that it has then cancelled.
	cancelTimeout = time.Second
)

// stdio stands between a host and the SDK, which would stop at the first bad line and lose replies when input ends.
type stdio struct {
	session *mcp.ServerSession
	out     io.Writer

	// running is done when the server gives up on all calls, which stop does.
	running context.Context
	stop    func()

	// calls has each unanswered *call by its id. nextTurn is the turn that the next call will get.
	calls    sync.Map
	nextTurn context.Context

	// expected counts the lines that are still to be written, and wrote signals each one.
	expected atomic.Int64
	wrote    chan struct{}
}

func newStdio(out io.Writer) *stdio {
	firstTurn, start := context.WithCancel(context.Background())
	start() // the first call waits for nobody
	running, stop := context.WithCancel(context.Background())
	return &stdio{out: out, running: running, stop: stop, nextTurn: firstTurn, wrote: make(chan struct{}, 1)}
}

// ServeStdio gives a server to one host until input ends or ctx is done, and then answers the calls in flight.
// Like an os.File, out must be safe for concurrent writes.
func ServeStdio(ctx context.Context, mcpServer *server.Server, in io.Reader, out io.Writer) (err error) {
	s := newStdio(out)
	defer s.stop()
	mcpServer.AddReceivingMiddleware(repeatableHandshake(mcpServer.Server), s.keepOrder(mcpServer.Kit))
	sdkInput, toSDK := io.Pipe()
	defer toSDK.Close()
	s.session, err = mcpServer.Connect(s.running, &mcp.IOTransport{Reader: sdkInput, Writer: s, MaxLineLength: -1}, nil)
	if err != nil {
		return err
	}

	// A read cannot be interrupted, so it has a goroutine of its own.
	reading, endInput := context.WithCancel(ctx)
	context.AfterFunc(s.running, endInput)
	go func() {
		defer endInput()
		s.readLines(reading, bufio.NewReader(in), toSDK)
	}()
	<-reading.Done()
	s.drain()
	return nil
}

// drain answers the calls in flight. It waits for them, then cancels them, and at last answers in their place.
func (s *stdio) drain() {
	if s.waitForReplies(drainTimeout) {
		return
	}
	s.stop() // an import then says how far it got
	s.waitForReplies(cancelTimeout)
	go s.calls.Range(s.abandon) // this blocks if the host has stopped reading
	s.waitForReplies(cancelTimeout)
}

// waitForReplies reports whether all were written, with no pause as long as the timeout.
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

// readLines passes good messages to the SDK until the input or ctx ends.
func (s *stdio) readLines(ctx context.Context, in *bufio.Reader, toSDK io.Writer) {
	var line bytes.Buffer
	for {
		part, more, err := in.ReadLine()
		if line.Len() <= maxMessageBytes { // this much shows that the line is too large
			line.Write(part)
		}
		if !more && ctx.Err() == nil {
			for _, message := range s.admitLine(line.Bytes()) {
				_, _ = toSDK.Write(append(message, '\n')) // it fails only when the server stops
			}
			line = bytes.Buffer{}
		}
		if err != nil || ctx.Err() != nil {
			return
		}
	}
}

// admitLine answers what is bad in a line, and returns the messages that the SDK should get.
// It takes a batch apart, because on most protocol revisions the SDK would end the session at one.
func (s *stdio) admitLine(line []byte) []json.RawMessage {
	answer := s.expectLine()
	text, fault := trimmed(line), checkMessage(line)
	if len(text) == 0 && fault != errTooLarge {
		answer(nil) // a blank line
		return nil
	}
	if fault != nil {
		answer(errorReply(text, fault))
		return nil
	}
	messages := []json.RawMessage{text}
	if text[0] == '[' {
		var batch []json.RawMessage
		if json.Unmarshal(text, &batch) != nil || len(batch) == 0 || len(batch) > maxBatchSize {
			answer(errorReply(nil, errBatchSize))
			return nil
		}
		messages, answer = batch, joinReplies(len(batch), answer)
	}
	return lists.Filter(messages, func(message json.RawMessage) bool { return s.admit(message, answer) })
}

// expectLine keeps the server from ending until the returned function has got a line to write, or nil.
func (s *stdio) expectLine() func(line []byte) {
	s.expected.Add(1)
	return func(line []byte) {
		if line != nil {
			if _, err := s.out.Write(append(line, '\n')); err != nil {
				s.stop()
			}
		}
		s.expected.Add(-1)
		select {
		case s.wrote <- struct{}{}:
		default:
		}
	}
}

// joinReplies waits for a reply, or nil, to each message of a batch. Then it answers with one array.
func joinReplies(missing int, answer func([]byte)) func(reply []byte) {
	var mu sync.Mutex
	var replies []json.RawMessage
	return func(reply []byte) {
		mu.Lock()
		defer mu.Unlock()
		if reply != nil {
			replies = append(replies, bytes.Clone(reply))
		}
		missing--
		if missing > 0 {
			return
		}
		var array []byte
		if len(replies) > 0 {
			array, _ = json.Marshal(replies) // they are JSON already
		}
		answer(array)
	}
}
