// Package transport carries MCP messages between a host and the server, on stdio or on Streamable HTTP.
package transport

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/toolkit"
)

// The limits of one MCP message, on either transport.
const (
	maxMessageBytes = 16 << 20
	maxMessageDepth = 64
	maxBatchSize    = 1000 // on stdio
)

// The refusals of a message that never reaches the SDK.
var (
	errNotJSON = &jsonrpc.Error{
		Code:    jsonrpc.CodeParseError,
		Message: "That is not a JSON-RPC message: the JSON is broken. On stdio, send one on each line.",
	}
	errNotRequest = invalidRequest(`Not a JSON-RPC request: it needs "jsonrpc":"2.0" and a method.`)
	errTooLarge   = invalidRequest("The message is larger than the limit of %d MiB.", maxMessageBytes>>20)
	errTooDeep    = invalidRequest("The message's JSON is nested deeper than the limit of %d.", maxMessageDepth)
	errBatchSize  = invalidRequest("A batch must hold from 1 to %d messages.", maxBatchSize)
	errIDInUse    = invalidRequest("A request with this id is still being answered.")
)

func invalidRequest(format string, args ...any) *jsonrpc.Error {
	return &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: fmt.Sprintf(format, args...)}
}

// checkMessage returns nil for JSON that is within the limits.
func checkMessage(message []byte) *jsonrpc.Error {
	switch {
	case len(message) > maxMessageBytes:
		return errTooLarge
	case nestsTooDeep(message):
		return errTooDeep
	case !json.Valid(trimmed(message)):
		return errNotJSON
	}
	return nil
}

// trimmed drops the byte order mark and the spaces that Windows tools put around a message.
func trimmed(message []byte) []byte {
	return bytes.TrimSpace(bytes.TrimPrefix(message, []byte("\uFEFF")))
}

// nestsTooDeep looks at the brackets alone, before any parser has to recurse.
func nestsTooDeep(message []byte) bool {
	depth, inString := 0, false
	for i := 0; i < len(message); i++ {
		switch b := message[i]; {
		case inString && b == '\\':
			i++
		case b == '"':
			inString = !inString
		case inString:
		case b == '{' || b == '[':
			depth++
			if depth > maxMessageDepth {
				return true
			}
		case b == '}' || b == ']':
			depth--
		}
	}
	return false
}

// errorReply answers a message under its id. If the id cannot be read, the reply has none.
func errorReply(message []byte, fault *jsonrpc.Error) []byte {
	var id any
	if fault.Code != jsonrpc.CodeParseError {
		id = idIn(trimmed(message), "id")
	}
	reply, _ := json.Marshal(struct { // an id is a string, a number or nil
		Version string         `json:"jsonrpc"`
		ID      any            `json:"id,omitempty"`
		Error   *jsonrpc.Error `json:"error"`
	}{"2.0", id, fault})
	return reply
}

// idIn returns a member of an object if it is a string or a number, and otherwise nil.
// Unlike encoding/json, gjson can read a message that is cut short, as one over the size limit is.
func idIn(object []byte, name string) any {
	switch id := gjson.GetBytes(object, name); {
	case id.Type == gjson.String:
		return id.Str
	case id.Type == gjson.Number && gjson.Valid(id.Raw):
		return json.Number(id.Raw)
	}
	return nil
}

// stringContent matches the inside of a JSON string.
const stringContent = `(?:[^"\\]|\\.)*`

// quotedParams matches the SDK's two errors for a member of the wrong type: in params, and in the message around them.
var quotedParams = regexp.MustCompile(
	`("message":"handling '[^']*': invalid params: unmarshaling )` + stringContent + ` into a [^ ]+ ` + stringContent +
		`|^(malformed payload: unmarshaling ).*`)

// withoutQuotedParams cuts from an error what the SDK could not decode, because it may hold a password or a handle.
func withoutQuotedParams(reply []byte) []byte {
	if !bytes.Contains(reply, []byte("unmarshaling ")) {
		return reply
	}
	return quotedParams.ReplaceAll(reply, []byte("${1}${2}failed, since a member has the wrong type"))
}

func cancelledEarly(method string) (mcp.Result, error) {
	return failure(method, models.Unavailable, "The call was cancelled before it started, and did nothing.")
}

// failure keeps to the one reply format for a tool call.
func failure(method string, code models.Code, text string) (mcp.Result, error) {
	if method == "tools/call" {
		return toolkit.Failure(models.Errorf(code, "%s", text))
	}
	return nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: text}
}
