package qauto

import (
	"context"
	"net/url"

	"qauto-mcp/internal/models"
)

// Undoable returns a client whose writes are the one change of a receipt. Undo takes them back together.
func (c *Client) Undoable(receipt *models.Receipt) *Client {
	undoable := *c
	if c.Has.Logbook {
		undoable.receipt = receipt
	}
	return &undoable
}

// changeHeader returns the models.ChangeHeader of a request.
func (c *Client) changeHeader(req request) string {
	if c.receipt == nil || req.harmless {
		return ""
	}
	return c.receipt.ID + " " + c.receipt.Tool
}

// noteChange learns from a reply whether the write changed a record.
func (c *Client) noteChange(res response) {
	if c.receipt != nil && res.header.Get(models.ChangeHeader) != "" {
		c.receipt.Stored.Store(true)
	}
}

// findChange is noteChange for a write whose reply was lost.
func (c *Client) findChange(ctx context.Context) (stored bool, err error) {
	if c.receipt == nil {
		return false, nil
	}
	if _, err = c.Change(ctx, c.receipt.ID); models.HasCode(err, models.NotFound) {
		return false, nil
	}
	if err == nil {
		c.receipt.Stored.Store(true)
	}
	return err == nil, err
}

// Change returns a change, or the models.LatestChange, with the ones before it.
func (c *Client) Change(ctx context.Context, id string) (models.ChangeHistory, error) {
	return fetch[models.ChangeHistory](ctx, c, get("/changes/"+url.PathEscape(id)))
}

// Undo takes a change back. It is refused if later ones are in the way.
func (c *Client) Undo(ctx context.Context, id string) error {
	_, err := repeatable[any](ctx, c, deletion("/changes/"+url.PathEscape(id)))
	return err
}
