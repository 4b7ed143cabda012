package server

import (
	"bytes"
	"io"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// replies writes to the host, and knows which of its requests are still unanswered.
type replies struct {
	writing sync.Mutex
	out     io.Writer

	mu      sync.Mutex
	waiting map[jsonrpc.ID]*replyGroup
	// unwritten counts the replies that are expected or on their way out.
	unwritten atomic.Int64
	// wrote gets a signal after each line.
	wrote chan struct{}
}

// replyGroup is the replies to one line of input. They go out together.
type replyGroup struct {
	isBatch bool
	missing int
	ready   [][]byte
}

func newReplies(out io.Writer) *replies {
	return &replies{out: out, waiting: map[jsonrpc.ID]*replyGroup{}, wrote: make(chan struct{}, 1)}
}

// expect notes a request, unless its id is in use.
func (r *replies) expect(id jsonrpc.ID, group *replyGroup) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, inUse := r.waiting[id]; inUse {
		return false
	}
	r.waiting[id] = group
	r.unwritten.Add(1)
	group.missing++
	return true
}

// answer gives a request its one reply; a second is dropped.
func (r *replies) answer(id jsonrpc.ID, reply []byte) (err error) {
	r.mu.Lock()
	group, expected := r.waiting[id]
	if !expected {
		r.mu.Unlock()
		return nil
	}
	delete(r.waiting, id)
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

// drain waits for the replies in flight for as long as output keeps coming, then gives up on the rest aloud.
func (r *replies) drain(patience, lastWordsPatience time.Duration) {
	if r.waitForAll(patience) {
		return
	}
	r.mu.Lock()
	abandoned := slices.Collect(maps.Keys(r.waiting))
	r.mu.Unlock()
	go func() {
		for _, id := range abandoned {
			_ = r.answer(id, encodeError(id.Raw(), jsonrpc.CodeInternalError, "The server stopped before this call ended. A write may or may not have been stored."))
		}
	}()
	r.waitForAll(lastWordsPatience)
}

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
