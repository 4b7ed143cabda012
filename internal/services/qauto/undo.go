package qauto

import (
	"context"
	"net/url"

	"qauto-mcp/internal/models"
)

// LatestChange returns the change that undo would take back.
func (c *Client) LatestChange(ctx context.Context) (models.Change, error) {
	return fetch[models.Change](ctx, c, get("/changes/latest"))
}

// Undo takes the latest change back. It is refused if a record of it was changed since.
func (c *Client) Undo(ctx context.Context, change models.Change) error {
	_, err := repeatable[any](ctx, c, deletion("/changes/"+url.PathEscape(change.ID)))
	return err
}
