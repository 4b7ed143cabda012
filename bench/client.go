package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"

	"qauto-mcp/bench/peers/peer"
)

// The protocol revisions that the clients speak.
const (
	usualProtocol = "2025-11-25"
	newProtocol   = "2026-07-28"
)

const (
	password   = "Benchmark1"
	clientInfo = `{"name":"bench","version":"1"}`
)

// client writes its messages by hand, since an SDK's client would cost as much CPU as the server beside it.
type client struct {
	exchange func(message []byte) (reply []byte, err error)
	// meta is what the new protocol adds to each call's params.
	meta   string
	lastID int
}

func newStdioClient(p *process) *client {
	replies := bufio.NewReader(p.stdout)
	return &client{exchange: func(message []byte) ([]byte, error) {
		if _, err := p.stdin.Write(append(message, '\n')); err != nil {
			return nil, err
		}
		return replies.ReadBytes('\n')
	}}
}

// connectStdio shakes hands and lists the tools, as a host does at start.
func connectStdio(p *process) (*client, error) {
	const hello = `{"protocolVersion":"` + usualProtocol + `","capabilities":{},"clientInfo":` + clientInfo + `}`
	c := newStdioClient(p)
	if _, err := ask[struct{}](c, "initialize", hello); err != nil {
		return nil, err
	}
	if _, err := fmt.Fprintln(p.stdin, `{"jsonrpc":"2.0","method":"notifications/initialized"}`); err != nil {
		return nil, err
	}
	type tool struct{ Name string }
	list, err := ask[struct{ Tools []tool }](c, "tools/list", "{}")
	if err == nil && !slices.Contains(list.Tools, tool{"get_cars"}) {
		err = fmt.Errorf("get_cars is not among the tools %v", list.Tools)
	}
	return c, err
}

// newHTTPClient calls get_cars as a user of its own. The servers are stateless, so it needs no handshake.
func newHTTPClient(transport http.RoundTripper, address, protocol string, user int) *client {
	header := http.Header{}
	header.Set("Content-Type", "application/json")
	header.Set("Accept", "application/json, text/event-stream")
	header.Set("Mcp-Protocol-Version", protocol)
	header.Set("X-QAuto-Email", fmt.Sprintf("user%d@example.com", user))
	header.Set("X-QAuto-Password", password)
	c := &client{exchange: func(message []byte) ([]byte, error) {
		request, err := http.NewRequest(http.MethodPost, "http://"+address+"/mcp", bytes.NewReader(message))
		if err != nil {
			return nil, err
		}
		request.Header = header
		response, err := transport.RoundTrip(request)
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		return io.ReadAll(response.Body)
	}}
	if protocol == newProtocol {
		header.Set("Mcp-Method", "tools/call")
		header.Set("Mcp-Name", "get_cars")
		c.meta = fmt.Sprintf(`,"_meta":{"%[1]sprotocolVersion":%[2]q,"%[1]sclientInfo":%[3]s,"%[1]sclientCapabilities":{}}`,
			"io.modelcontextprotocol/", protocol, clientInfo)
	}
	return c
}

func ask[Result any](c *client, method, params string) (result Result, err error) {
	c.lastID++
	request := fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`, c.lastID, method, params)
	answer, err := c.exchange(request)
	if err != nil {
		return result, fmt.Errorf("%s: %w", method, err)
	}
	var reply struct {
		ID     int
		Result *Result
	}
	if json.Unmarshal(answer, &reply) != nil || reply.ID != c.lastID || reply.Result == nil {
		return result, fmt.Errorf("%s with id %d was answered by %.500s", method, c.lastID, answer)
	}
	return *reply.Result, nil
}

// callTool returns the data in a tool's reply.
func callTool[Data any](c *client, name, arguments string) (Data, error) {
	reply, err := callForReply[struct{ Data Data }](c, name, arguments)
	return reply.Data, err
}

// addRecord fails unless the tool has stored a new record.
func addRecord(c *client, tool, arguments string) error {
	reply, err := callForReply[struct{ Status string }](c, tool, arguments)
	if err == nil && reply.Status != "added" {
		err = fmt.Errorf("%s %s got the status %q", tool, arguments, reply.Status)
	}
	return err
}

// callForReply returns the structure of a result that is no error, and that has text too.
func callForReply[Reply any](c *client, name, arguments string) (Reply, error) {
	result, err := ask[struct {
		IsError           bool
		Content           []struct{ Text string }
		StructuredContent Reply
	}](c, "tools/call", fmt.Sprintf(`{"name":%q,"arguments":%s%s}`, name, arguments, c.meta))
	if err == nil && (result.IsError || len(result.Content) != 1 || result.Content[0].Text == "") {
		err = fmt.Errorf("%s failed, or gave no text: %.500v", name, result.Content)
	}
	return result.StructuredContent, err
}

// getCars fails unless every field of every car is the backend's.
func (c *client) getCars() error {
	cars, err := callTool[[]peer.Car](c, "get_cars", "{}")
	if err == nil && !slices.Equal(cars, tenCars()) {
		err = fmt.Errorf("get_cars gave other cars than the backend's: %v", cars)
	}
	return err
}
