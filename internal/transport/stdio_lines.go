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
