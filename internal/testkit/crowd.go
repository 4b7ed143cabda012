package testkit

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"testing"
)

// Crowd sends bare HTTP requests, for callers too many or too odd to have an MCP client each.
type Crowd struct {
	t         testing.TB
	url       string
	transport *http.Transport
	// MayBeDropped is for a flood. On a busy machine it can take so long to use a new connection that the
	// server closes it first.
	MayBeDropped bool
}

// NewCrowd returns a Crowd that posts to one address.
func NewCrowd(t testing.TB, url string) *Crowd {
	crowd := &Crowd{t: t, url: url, transport: NewTransport()}
	t.Cleanup(crowd.Leave)
	return crowd
}

// Leave closes the connections that are not in use.
func (c *Crowd) Leave() { c.transport.CloseIdleConnections() }

// Post sends JSON as it is. Any goroutine may use it.
func (c *Crowd) Post(headers map[string]string, body io.Reader) (status int, reply string) {
	c.t.Helper()
	client := http.Client{Transport: withHeaders{c.transport, headers}}
	response, err := client.Post(c.url, "application/json", body)
	if err != nil {
		if !c.MayBeDropped {
			c.t.Error(err)
		}
		return 0, ""
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		c.t.Error(err)
	}
	return response.StatusCode, string(text)
}

// Call calls a tool. If the request itself is refused, the Reply has only the HTTP status and the Text.
func (c *Crowd) Call(headers map[string]string, tool string, args Args) Reply {
	c.t.Helper()
	request := Args{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": Args{"name": tool, "arguments": args}}
	status, text := c.Post(headers, bytes.NewReader(Convert[json.RawMessage](c.t, request)))
	if status != http.StatusOK {
		return Reply{StatusCode: status, Text: text, t: c.t}
	}
	reply := Convert[struct {
		Result struct{ StructuredContent Reply }
	}](c.t, json.RawMessage(text)).Result.StructuredContent
	reply.Text, reply.t = text, c.t
	return reply
}

// Outcome is a reply's error code, or else its status.
func (r Reply) Outcome() string {
	if r.Code != "" {
		return string(r.Code)
	}
	return r.Status
}
