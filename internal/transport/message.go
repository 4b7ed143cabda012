// Package transport carries MCP messages between a host and the server, on stdio or on Streamable HTTP.
package transport

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// The limits of one MCP message, on either transport.
const (
	maxMessageBytes = 16 << 20
	maxMessageDepth = 64
)

var (
	tooLarge = fmt.Sprintf("The message is larger than the limit of %d MiB.", maxMessageBytes>>20)
	tooDeep  = fmt.Sprintf("The message's JSON is nested deeper than the limit of %d.", maxMessageDepth)
)

const notJSON = "That is not a JSON-RPC message: the JSON is broken."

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
			if depth++; depth > maxMessageDepth {
				return true
			}
		case b == '}' || b == ']':
			depth--
		}
	}
	return false
}

// errorReply answers a message that never reached the SDK, under its id if that can be made out.
func errorReply(message []byte, code int64, text string) []byte {
	return encodeError(idOf(message), code, text)
}

func encodeError(id any, code int64, text string) []byte {
	reply, _ := json.Marshal(struct { // an id is a string, a number or nil
		Version string        `json:"jsonrpc"`
		ID      any           `json:"id"`
		Error   jsonrpc.Error `json:"error"`
	}{"2.0", id, jsonrpc.Error{Code: code, Message: text}})
	return reply
}

// idOf reads only as far as the id, so it also works on a message that is cut short or broken further on.
func idOf(message []byte) any {
	decoder := json.NewDecoder(bytes.NewReader(message))
	decoder.UseNumber()
	if start, _ := decoder.Token(); start != json.Delim('{') {
		return nil
	}
	for {
		key, err := decoder.Token()
		if key == "id" {
			switch id, _ := decoder.Token(); id.(type) {
			case string, json.Number:
				return id
			}
			return nil
		}
		if err != nil || decoder.Decode(new(json.RawMessage)) != nil {
			return nil
		}
	}
}

// The SDK quotes the whole of params that it cannot decode, and they may hold a password or a handle.
var quotedParams = regexp.MustCompile(`("message":"handling '[^']*': invalid params: unmarshaling )(?:[^"\\]|\\.)* into a [^ ]+ (?:[^"\\]|\\.)*`)

func withoutQuotedParams(reply []byte) []byte {
	if !bytes.Contains(reply, []byte(`"message":"handling '`)) {
		return reply
	}
	return quotedParams.ReplaceAll(reply, []byte("${1}failed, since a member has the wrong type"))
}
