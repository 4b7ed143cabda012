package server

import (
	"encoding/json"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// headStart is ample time for a call to learn who is calling, which is the first thing that it does.
const headStart = time.Second

// call is a request that awaits its reply.
type call struct {
	*jsonrpc.Request
	group    *replyGroup
	answered chan struct{}
}

func (c call) needsAnAccount() bool { return c.Method == "tools/call" || c.Method == "prompts/get" }

// keepOrder hands calls to the SDK, which runs them all at once. Only a call that switches the account gets a turn of its own,
// so that a script which pipes in signin, add_car and signout adds the car to that account.
func (c *stdioConn) keepOrder(switchesAccount func(tool string) bool) {
	var previous chan struct{}
	for {
		var next call
		select {
		case next = <-c.queue:
		case <-c.closed:
			return
		}
		switches := switchesAccount(toolOf(next.Request))
		if switches && previous != nil {
			c.await(previous, time.After(headStart))
		}
		c.deliver(next.Request)
		if switches {
			c.await(next.answered, nil)
		}
		previous = next.answered
	}
}

func (c *stdioConn) await(answered <-chan struct{}, deadline <-chan time.Time) {
	select {
	case <-answered:
	case <-deadline:
	case <-c.closed:
	}
}

func (c *stdioConn) deliver(request *jsonrpc.Request) {
	select {
	case c.incoming <- request:
	case <-c.closed:
	}
}

func toolOf(request *jsonrpc.Request) string {
	var params struct{ Name string }
	_ = json.Unmarshal(request.Params, &params) // the SDK refuses what does not decode
	return params.Name
}
