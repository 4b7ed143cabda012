package inspect

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"
)

const (
	oldProtocol = "2025-11-25"
	newProtocol = "2026-07-28"
	maxPages    = 1000
)

var errClosed = errors.New("the server closed the connection")

// client reads the lists as raw JSON. The SDK's client decodes them into Go types, and so
// drops some tools and fields and adds others. The report must show exactly what was sent.
type client struct {
	conn     mcp.Connection
	protocol string
	// meta goes with each request of the new protocol, which has no handshake.
	meta   map[string]any
	lastID float64
	// listChanged is set when the server says that one of its lists has changed.
	listChanged bool
}

// serverDetails is the server's answer to the handshake.
type serverDetails struct {
	protocol                         string
	info, capabilities, instructions gjson.Result
}

// detailsOf reads the result of initialize, or that of server/discover.
func detailsOf(result gjson.Result) serverDetails {
	details := serverDetails{
		result.Get("protocolVersion").Str, result.Get("serverInfo"), result.Get("capabilities"), result.Get("instructions"),
	}
	if has(result, "supportedVersions") {
		details.protocol, details.info = newProtocol, result.Get("_meta").Map()[mcp.MetaKeyServerInfo]
	}
	return details
}

// A server may offer some tools only to a host that can do more, so a listing claims all that a host can do.
// A call first claims nothing, because nobody is there to answer the server's questions.
var (
	hostCapabilities = json.RawMessage(`{"roots":{},"sampling":{"tools":{}},"elicitation":{"form":{},"url":{}},` +
		`"tasks":{"requests":{"sampling":{"createMessage":{}},"elicitation":{"create":{}}}},` +
		`"extensions":{"io.modelcontextprotocol/ui":{"mimeTypes":["text/html;profile=mcp-app"]}}}`)
	noCapabilities = json.RawMessage(`{}`)
)

// replies holds the results for a server's own requests. Any other request is refused.
var replies = map[string]string{"ping": `{}`, "roots/list": `{"roots":[]}`, "elicitation/create": `{"action":"cancel"}`}

// handshake tries the old protocol first, because some old servers crash or hang on an unknown method.
// A server that has only the new protocol answers with an error.
func (c *client) handshake(ctx context.Context, capabilities json.RawMessage) (serverDetails, error) {
	clientInfo := map[string]any{"name": "qauto-mcp-inspect", "version": "1"}
	details, err := c.call(ctx, "initialize", map[string]any{
		"protocolVersion": oldProtocol, "clientInfo": clientInfo, "capabilities": capabilities,
	})
	if _, refused := errors.AsType[*jsonrpc.Error](err); refused {
		return c.discover(ctx, clientInfo, capabilities, err)
	}
	if err != nil {
		return serverDetails{}, err
	}
	c.protocol = details.Get("protocolVersion").Str
	if c.protocol == "" {
		return serverDetails{}, errors.New("initialize: the answer names no protocolVersion, so this is not an MCP server")
	}
	const initialized = "notifications/initialized"
	if err := c.write(ctx, &jsonrpc.Request{Method: initialized}); err != nil {
		return serverDetails{}, describeError(ctx, initialized, err)
	}
	return detailsOf(details), nil
}

func (c *client) discover(
	ctx context.Context, clientInfo map[string]any, capabilities json.RawMessage, refusal error,
) (serverDetails, error) {
	c.protocol = newProtocol
	c.meta = map[string]any{
		mcp.MetaKeyProtocolVersion:    newProtocol,
		mcp.MetaKeyClientInfo:         clientInfo,
		mcp.MetaKeyClientCapabilities: capabilities,
	}
	details, err := c.call(ctx, "server/discover", map[string]any{})
	if err != nil {
		return serverDetails{}, errors.Join(refusal, err)
	}
	return detailsOf(details), nil
}

// list returns the entries under key on every page.
func (c *client) list(ctx context.Context, method, key string) ([]gjson.Result, error) {
	var entries []gjson.Result
	params := map[string]any{}
	for page := range maxPages {
		answer, err := c.call(ctx, method, params)
		if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok && refusal.Code == jsonrpc.CodeMethodNotFound && page == 0 {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		list := answer.Get(key)
		if !list.IsArray() && list.Raw != "null" {
			return nil, fmt.Errorf("%s: the answer has no %q array", method, key)
		}
		entries = append(entries, list.Array()...)
		cursor := answer.Get("nextCursor").Str
		if cursor == "" {
			return entries, nil
		}
		params["cursor"] = cursor
	}
	return nil, fmt.Errorf("%s: no end after %d pages; the last page must have no nextCursor", method, maxPages)
}

// call returns the result without the white space between its tokens.
func (c *client) call(ctx context.Context, method string, params map[string]any) (gjson.Result, error) {
	if c.meta != nil {
		params["_meta"] = c.meta
	}
	c.lastID++
	id, _ := jsonrpc.MakeID(c.lastID)  // any number is an id
	encoded, _ := json.Marshal(params) // maps of strings always encode
	if err := c.write(ctx, &jsonrpc.Request{ID: id, Method: method, Params: encoded}); err != nil {
		return gjson.Result{}, describeError(ctx, method, err)
	}
	result, err := c.readResponse(ctx, id)
	if err != nil {
		return gjson.Result{}, describeError(ctx, method, err)
	}
	return gjson.GetBytes(result, "@ugly"), nil
}

// readResponse reads up to the answer with this id, and answers the server's own requests on the way.
func (c *client) readResponse(ctx context.Context, id jsonrpc.ID) (json.RawMessage, error) {
	for {
		message, err := c.conn.Read(ctx)
		if err != nil {
			return nil, err
		}
		switch message := message.(type) {
		case *jsonrpc.Response:
			if message.ID == id {
				return message.Result, message.Error
			}
		case *jsonrpc.Request:
			if !message.IsCall() {
				c.listChanged = c.listChanged || strings.HasSuffix(message.Method, "/list_changed")
				continue
			}
			refusal := &jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound, Message: "method not found"}
			reply := &jsonrpc.Response{ID: message.ID, Error: refusal}
			if answer, ok := replies[message.Method]; ok {
				reply = &jsonrpc.Response{ID: message.ID, Result: json.RawMessage(answer)}
			}
			if err := c.write(ctx, reply); err != nil {
				return nil, err
			}
		}
	}
}

// protocolKey carries the agreed protocol version to the HTTP transport, which must send it as a header.
type protocolKey struct{}

func (c *client) write(ctx context.Context, message jsonrpc.Message) error {
	return c.conn.Write(context.WithValue(ctx, protocolKey{}, c.protocol), message)
}

func describeError(ctx context.Context, method string, err error) error {
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fmt.Errorf("%s: the server did not answer in time (--timeout allows more): %w", method, ctx.Err())
	case ctx.Err() != nil:
		err = ctx.Err()
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrClosedPipe):
		err = errClosed
	}
	return fmt.Errorf("%s: %w", method, err)
}
