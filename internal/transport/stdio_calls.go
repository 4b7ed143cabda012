package transport

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/toolkit"
)

// turns keeps the order of accounts on stdio, where the SDK runs all calls at once:
// a script that pipes in signin, add_car and signout adds the car to that account.
// A call waits for the switches of account before it to end. A switch also waits until the calls before it know their caller.
type turns struct {
	kit *toolkit.Kit
	// stopping is done when the server gives up on the calls in flight.
	stopping context.Context
	open     []*turn
}

type turn struct {
	after    []*turn
	switches bool
	stopping context.Context
	// passed is closed, by pass, once no later call need wait for this one.
	passed chan struct{}
	pass   func()
}

const turnKey = "turn"

// give attaches a turn to a request that needs one. Calls must be given theirs in the order in which they were read.
func (t *turns) give(request *jsonrpc.Request) *turn {
	next := &turn{stopping: t.stopping, passed: make(chan struct{})}
	next.pass = sync.OnceFunc(func() { close(next.passed) })
	if request.Method != "tools/call" && request.Method != "prompts/get" {
		return next
	}
	var params struct{ Name string }
	_ = json.Unmarshal(request.Params, &params) // the SDK refuses what does not decode
	tool := t.kit.SpecOf(params.Name)
	if tool.NeedsNoAccount {
		return next
	}
	next.switches = tool.SwitchesAccount
	t.open = slices.DeleteFunc(t.open, (*turn).hasPassed)
	next.after = lists.Filter(t.open, func(earlier *turn) bool { return earlier.switches || next.switches })
	t.open = append(t.open, next)
	// This is the one place where the SDK lets a transport hand something to a handler.
	request.Extra = &mcp.RequestExtra{TokenInfo: &auth.TokenInfo{Extra: map[string]any{turnKey: next}}}
	return next
}

func (t *turn) hasPassed() bool {
	select {
	case <-t.passed:
		return true
	default:
		return false
	}
}

// turnOf returns nil for a request that has no turn.
func turnOf(extra *mcp.RequestExtra) *turn {
	if extra == nil || extra.TokenInfo == nil {
		return nil
	}
	own, _ := extra.TokenInfo.Extra[turnKey].(*turn)
	return own
}

// takeTurns holds a call back until its turn. One that is cancelled meanwhile never starts.
func takeTurns(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		own := turnOf(request.GetExtra())
		if own == nil {
			return next(ctx, method, request)
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(own.stopping, cancel)()

		for _, earlier := range own.after {
			select {
			case <-earlier.passed:
			case <-ctx.Done():
			}
		}
		own.after = nil // or each turn would keep all earlier ones in memory
		if ctx.Err() == nil && own.stopping.Err() == nil {
			return next(ctx, method, request)
		}
		const text = "The call was cancelled before it started, and did nothing."
		if method != "tools/call" {
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: text}
		}
		return toolkit.Failure(models.Errorf(models.Unavailable, text))
	}
}
