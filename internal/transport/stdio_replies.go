package transport

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/toolkit"
)

// replies writes to the host, and knows which of its requests are still unanswered.
type replies struct {
	writing sync.Mutex
	out     io.Writer

	mu      sync.Mutex
	waiting map[jsonrpc.ID]call
	// unwritten counts the replies that are expected or on their way out.
	unwritten atomic.Int64
	// wrote gets a signal after each line.
	wrote chan struct{}
}

// call is a request that awaits its reply.
type call struct {
	*jsonrpc.Request
	group *replyGroup
	turn  *turn
}

// replyGroup is the replies to one line of input. They go out together.
type replyGroup struct {
	isBatch bool
	missing int
	ready   [][]byte
}

func newReplies(out io.Writer) *replies {
	return &replies{out: out, waiting: map[jsonrpc.ID]call{}, wrote: make(chan struct{}, 1)}
}

// expect notes the calls of one line, and returns those whose ids are not in use.
func (r *replies) expect(calls []call, group *replyGroup) (expected []call) {
	r.mu.Lock()
	for _, call := range calls {
		if _, inUse := r.waiting[call.ID]; inUse {
			group.ready = append(group.ready, encodeError(call.ID.Raw(), jsonrpc.CodeInvalidRequest, "A request with this id is still being answered."))
			call.turn.pass()
			continue
		}
		r.waiting[call.ID] = call
		expected = append(expected, call)
	}
	group.missing = len(expected)
	r.unwritten.Add(int64(len(expected)))
	r.mu.Unlock()

	if len(expected) == 0 {
		_ = r.send(group) // a broken output shows at the next reply
	}
	return expected
}

// answer gives a request its one reply; a second is dropped.
func (r *replies) answer(id jsonrpc.ID, reply []byte) (err error) {
	r.mu.Lock()
	call, expected := r.waiting[id]
	if !expected {
		r.mu.Unlock()
		return nil
	}
	delete(r.waiting, id)
	call.turn.pass()
	group := call.group
	group.ready = append(group.ready, reply)
	group.missing--
	complete := group.missing == 0
	r.mu.Unlock()

	if complete {
		err = r.send(group)
	}
	r.unwritten.Add(-1)
	r.signal()
	return err
}

func (r *replies) send(group *replyGroup) error {
	switch {
	case len(group.ready) == 0:
		return nil
	case group.isBatch:
		return r.writeLine(slices.Concat([]byte("["), bytes.Join(group.ready, []byte(",")), []byte("]")))
	}
	return r.writeLine(group.ready[0])
}

func (r *replies) writeLine(line []byte) error {
	defer r.signal()
	r.writing.Lock()
	defer r.writing.Unlock()
	_, err := r.out.Write(append(line, '\n'))
	return err
}

func (r *replies) signal() {
	select {
	case r.wrote <- struct{}{}:
	default:
	}
}

// abandonAll answers the calls that are still running.
func (r *replies) abandonAll() {
	r.mu.Lock()
	abandoned := slices.Collect(maps.Values(r.waiting))
	r.mu.Unlock()
	for _, call := range abandoned {
		_ = r.answer(call.ID, abandonedReply(call)) // the host may be gone
	}
}

// abandonedReply keeps to the one reply format for a tool call.
func abandonedReply(call call) []byte {
	const text = "The server stopped before this call ended. A write may or may not have been stored."
	if call.Method != "tools/call" {
		return encodeError(call.ID.Raw(), jsonrpc.CodeInternalError, text)
	}
	// None of these can fail on a fixed text.
	result, _ := toolkit.Failure(models.Errorf(models.OutcomeUnknown, text))
	encoded, _ := json.Marshal(result)
	reply, _ := jsonrpc.EncodeMessage(&jsonrpc.Response{ID: call.ID, Result: encoded})
	return reply
}

// waitForAll waits for the replies in flight for as long as output keeps coming.
func (r *replies) waitForAll(patience time.Duration) bool {
	for r.unwritten.Load() > 0 {
		select {
		case <-r.wrote:
		case <-time.After(patience):
			return false
		}
	}
	return true
}
