package logging

import (
	"bytes"
	"io"
	"log/slog"
	"sync"
	"time"
)

const (
	maxQueuedBytes = 4 << 20
	// writePause lets lines gather, because one write of many lines costs much less than many writes.
	writePause = 10 * time.Millisecond
	// A pipe never mixes a write of up to chunkBytes with the writes of other processes.
	chunkBytes = 4 << 10
	// closeTimeout is how long Close waits for each further chunk.
	closeTimeout = time.Second
)

// Queue stands between loggers and an output that may block, such as a pipe that nobody reads.
// When it is full it drops lines, and later it says how many.
type Queue struct {
	out    io.Writer
	notice *slog.Logger

	mu      sync.Mutex
	lines   []byte
	dropped int

	queued, wrote, closing, closed chan struct{}
}

// NewQueue returns a queue that writes its own notices in one of LOG_FORMAT's formats. Close it when done.
func NewQueue(out io.Writer, format string) *Queue {
	q := &Queue{
		out: out, notice: New(out, format, slog.LevelWarn),
		queued: make(chan struct{}, 1), wrote: make(chan struct{}, 1),
		closing: make(chan struct{}), closed: make(chan struct{}),
	}
	go q.run()
	return q
}

// Write takes one line, and never waits for the output.
func (q *Queue) Write(line []byte) (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.lines) < maxQueuedBytes {
		q.lines = append(q.lines, line...)
	} else {
		q.dropped++
	}
	notify(q.queued)
	return len(line), nil
}

// Close writes what is left, for as long as the output keeps taking it.
func (q *Queue) Close() {
	close(q.closing)
	for {
		select {
		case <-q.wrote:
		case <-q.closed:
			return
		case <-time.After(closeTimeout):
			return
		}
	}
}

func (q *Queue) run() {
	defer close(q.closed)
	for {
		select {
		case <-q.queued:
			q.flush()
		case <-q.closing:
			q.flush()
			return
		}
		select {
		case <-time.After(writePause):
		case <-q.closing:
		}
	}
}

func (q *Queue) flush() {
	q.mu.Lock()
	lines, dropped := q.lines, q.dropped
	q.lines, q.dropped = nil, 0
	q.mu.Unlock()

	for len(lines) > 0 {
		chunk := lines[:min(len(lines), chunkBytes)]
		if end := bytes.LastIndexByte(chunk, '\n'); end >= 0 {
			chunk = chunk[:end+1]
		}
		_, _ = q.out.Write(chunk) // there is nowhere to report a broken log
		lines = lines[len(chunk):]
		notify(q.wrote)
	}
	if dropped > 0 {
		q.notice.Warn("log lines were dropped, because the log was not read in time", "dropped", dropped)
	}
}

func notify(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}
