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

	// flushing is held by the one flush that may write, so that lines keep their order.
	flushing chan struct{}
	// wrote tells Close that the output still takes lines.
	wrote chan struct{}
}

// NewQueue returns a queue that writes its own notices in one of LOG_FORMAT's formats. Close it when done.
func NewQueue(out io.Writer, format string) *Queue {
	return &Queue{
		out: out, notice: New(out, format, slog.LevelWarn),
		flushing: make(chan struct{}, 1), wrote: make(chan struct{}, 1),
	}
}

// Write takes one line, and never waits for the output.
func (q *Queue) Write(line []byte) (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.lines) == 0 {
		time.AfterFunc(writePause, q.flush)
	}
	if len(q.lines) < maxQueuedBytes {
		q.lines = append(q.lines, line...)
	} else {
		q.dropped++
	}
	return len(line), nil
}

// Close writes what is left, for as long as the output keeps taking it.
func (q *Queue) Close() {
	flushed := make(chan struct{})
	go func() {
		q.flush()
		close(flushed)
	}()
	for {
		select {
		case <-q.wrote:
		case <-flushed:
			return
		case <-time.After(closeTimeout):
			return
		}
	}
}

func (q *Queue) flush() {
	q.flushing <- struct{}{}
	defer func() { <-q.flushing }()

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
		select {
		case q.wrote <- struct{}{}:
		default:
		}
	}
	if dropped > 0 {
		q.notice.Warn("log lines were dropped, because the log was not read in time", "dropped", dropped)
	}
}
