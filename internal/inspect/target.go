package inspect

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Target is a way to reach a server: a Command, an Endpoint or Connected.
type Target interface {
	// talk opens a connection, does the work on it and closes it.
	talk(ctx context.Context, work func(*client) error) error
}

// Connected is a server that already runs at the other end of a transport.
type Connected struct{ Transport mcp.Transport }

func (c Connected) talk(ctx context.Context, work func(*client) error) error {
	conn, err := c.Transport.Connect(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	// Only closing ends a write to a server that does not read.
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	return work(&client{conn: conn})
}
