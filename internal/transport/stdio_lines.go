package transport

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"slices"
	"sync"
)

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
	fault, text := checkMessage(line), trimmed(line)
	isBatch := bytes.HasPrefix(text, []byte("["))
	if !isBatch {
		messages = append(messages, text)
	} else if fault == nil && (json.Unmarshal(text, &messages) != nil || len(messages) == 0 || len(messages) > maxBatchSize) {
		fault = errBatchSize
	}
	if fault != nil {
		if len(text) > 0 || fault == errTooLarge { // a blank line gets no reply
			s.writeLine(errorReply(text, fault))
		}
		return nil
	}
	answer := s.collectReplies(len(messages), isBatch)
	return slices.DeleteFunc(messages, func(message json.RawMessage) bool { return !s.admit(message, answer) })
}

// collectReplies returns a function to call once for each message of a line, with its reply or nil.
// The last call writes the replies as one line.
func (s *stdio) collectReplies(missing int, isBatch bool) func(reply []byte) {
	var mu sync.Mutex
	var replies [][]byte
	s.unanswered.Add(1)
	return func(reply []byte) {
		mu.Lock()
		defer mu.Unlock()
		if reply != nil {
			replies = append(replies, reply)
		}
		if missing--; missing > 0 {
			return
		}
		if len(replies) > 0 && isBatch {
			s.writeLine(slices.Concat([]byte("["), bytes.Join(replies, []byte(",")), []byte("]")))
		} else if len(replies) > 0 {
			s.writeLine(replies[0])
		}
		s.unanswered.Add(-1)
		s.wake()
	}
}

func (s *stdio) writeLine(line []byte) {
	if _, err := s.out.Write(append(line, '\n')); err != nil {
		s.stop()
	}
	s.wake()
}

func (s *stdio) wake() {
	select {
	case s.wrote <- struct{}{}:
	default:
	}
}
