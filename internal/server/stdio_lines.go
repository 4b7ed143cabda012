package server

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// readLines hands each good message to the SDK and answers each bad one itself, until the input ends.
func (c *stdioConn) readLines(in io.Reader) {
	reader := bufio.NewReader(in)
	for {
		line, whole, err := readLine(reader)
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
		switch {
		case !whole:
			c.refuse(line, jsonrpc.CodeInvalidRequest, tooLarge)
		case len(line) == 0:
		case nestsTooDeep(line):
			c.refuse(line, jsonrpc.CodeInvalidRequest, tooDeep)
		case !json.Valid(line):
			c.refuse(nil, jsonrpc.CodeParseError, "The line is not JSON. Send one JSON-RPC message on each line.")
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
	const keptOfALongLine = 4096 // enough to find its id
	whole = true
	for {
		part, err := reader.ReadSlice('\n')
		if whole {
			line = append(line, part...)
			if whole = len(bytes.TrimRight(line, "\r\n")) <= maxMessageBytes && len(line) <= maxMessageBytes+len("\r\n"); !whole {
				line = bytes.Clone(line[:keptOfALongLine])
			}
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, whole, err
		}
	}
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
	var requests []*jsonrpc.Request
	for _, part := range parts {
		message, err := jsonrpc.DecodeMessage(part)
		request, isRequest := message.(*jsonrpc.Request)
		switch {
		case isRequest && request.IsCall() && !c.replies.expect(request.ID, group):
			group.ready = append(group.ready, errorReply(part, jsonrpc.CodeInvalidRequest, "A request with this id is still being answered."))
		case isRequest:
			requests = append(requests, request)
		case err != nil || !isResponse(message):
			group.ready = append(group.ready, errorReply(part, jsonrpc.CodeInvalidRequest, `Not a JSON-RPC request: it needs "jsonrpc":"2.0" and a method.`))
		}
	}
	if group.missing == 0 {
		_ = c.replies.send(group)
	}
	for _, request := range requests {
		select {
		case c.incoming <- request:
		case <-c.closed:
		}
	}
}

// isResponse tells a true response from a request without a method. This server asks nothing, so responses are dropped.
func isResponse(message jsonrpc.Message) bool {
	response, ok := message.(*jsonrpc.Response)
	return ok && (response.Result != nil || response.Error != nil)
}
