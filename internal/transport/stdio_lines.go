package transport

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// readLines hands each good message to the SDK and answers each bad one itself, until the input or ctx ends.
func (c *stdioConn) readLines(ctx context.Context, in io.Reader) {
	reader := bufio.NewReader(in)
	for {
		line, whole, err := readLine(reader)
		line = trimmed(line)
		switch {
		case ctx.Err() != nil:
			return
		case !whole:
			c.refuse(line, jsonrpc.CodeInvalidRequest, tooLarge)
		case len(line) == 0:
		case nestsTooDeep(line):
			c.refuse(line, jsonrpc.CodeInvalidRequest, tooDeep)
		case !json.Valid(line):
			c.refuse(nil, jsonrpc.CodeParseError, notJSON+" Send one on each line.")
		default:
			c.accept(line)
		}
		if err != nil {
			return
		}
	}
}

// readLine keeps only the start of a line that is past the limit, and skips the rest.
func readLine(reader *bufio.Reader) (line []byte, whole bool, err error) {
	const (
		longestLine     = maxMessageBytes + len("\r\n")
		keptOfALongLine = 4096 // enough to find its id
	)
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var part []byte
		if part, err = reader.ReadSlice('\n'); len(line) <= longestLine {
			line = append(line, part...)
		}
	}
	if len(line) > longestLine || len(bytes.TrimRight(line, "\r\n")) > maxMessageBytes {
		return line[:keptOfALongLine], false, err
	}
	return line, true, err
}

func (c *stdioConn) refuse(line []byte, code int64, text string) {
	_ = c.replies.writeLine(errorReply(line, code, text)) // a broken output shows at the next reply
}

// accept takes one message or, as revision 2025-03-26 allows, a batch of them.
func (c *stdioConn) accept(line []byte) {
	const largestBatch = 1000
	parts, group := []json.RawMessage{line}, &replyGroup{isBatch: line[0] == '['}
	if group.isBatch {
		parts = nil
		if json.Unmarshal(line, &parts) != nil || len(parts) == 0 || len(parts) > largestBatch {
			c.refuse(nil, jsonrpc.CodeInvalidRequest, "A batch must hold from 1 to 1000 messages.")
			return
		}
	}
	var calls []call
	for _, part := range parts {
		message, err := jsonrpc.DecodeMessage(part)
		switch request, isRequest := message.(*jsonrpc.Request); {
		case isRequest && request.IsCall():
			calls = append(calls, call{Request: request, group: group, turn: c.turns.give(request)})
		case isRequest:
			c.deliver(request)
		case err != nil || !isResponse(message):
			group.ready = append(group.ready, errorReply(part, jsonrpc.CodeInvalidRequest, `Not a JSON-RPC request: it needs "jsonrpc":"2.0" and a method.`))
		}
	}
	for _, call := range c.replies.expect(calls, group) {
		c.deliver(call.Request)
	}
}

func (c *stdioConn) deliver(request *jsonrpc.Request) {
	select {
	case c.incoming <- request:
	case <-c.closed:
	}
}

// isResponse tells a true response from a request without a method. This server asks nothing, so responses are dropped.
func isResponse(message jsonrpc.Message) bool {
	response, ok := message.(*jsonrpc.Response)
	return ok && (response.Result != nil || response.Error != nil)
}
