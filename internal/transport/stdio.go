package transport

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"slices"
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
	nextTurn context.Context
	expected atomic.Int64 // lines that are still to be written
}

// ServeStdio gives a server to one host until input ends or ctx is done, and then answers the calls in flight.
// Like an os.File, out must be safe for concurrent writes.
func ServeStdio(ctx context.Context, mcpServer *server.Server, in io.Reader, out io.Writer) (err error) {
	firstTurn, start := context.WithCancel(context.Background())
	start()
	s := &stdio{out: out, wrote: make(chan struct{}, 1), nextTurn: firstTurn}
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
func (s *stdio) admitLine(line []byte) (messages []json.RawMessage) {
	text, answer := trimmed(line), s.expectLine()
	switch fault := checkMessage(line); {
	case len(text) == 0 && fault != errTooLarge:
		answer(nil)
	case fault != nil:
		answer(errorReply(text, fault))
	case text[0] != '[':
		messages = append(messages, text)
	case json.Unmarshal(text, &messages) != nil || len(messages) == 0 || len(messages) > maxBatchSize:
		answer(errorReply(nil, errBatchSize))
		return nil
	default:
		answer = joinReplies(len(messages), answer)
	}
	return slices.DeleteFunc(messages, func(message json.RawMessage) bool { return !s.admit(message, answer) })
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
		if missing--; missing == 0 && replies == nil {
			answer(nil)
		} else if missing == 0 {
			array, _ := json.Marshal(replies) // they are JSON already
			answer(array)
		}
	}
}
