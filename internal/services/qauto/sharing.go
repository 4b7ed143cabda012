package qauto

import (
	"context"
	"net/url"
	"slices"

	"qauto-mcp/internal/models"
)

// Sharing says who uses the account's garage. On a backend that cannot share one, nobody else does.
func (c *Client) Sharing(ctx context.Context) (models.Sharing, error) {
	if !c.Has.Sharing {
		return models.Sharing{}, nil
	}
	return fetch[models.Sharing](ctx, c, get("/garage"))
}

// CheckSharing refuses to share a garage on a backend that cannot.
func (c *Client) CheckSharing() error { return c.checkAble(c.Has.Sharing, "share a garage") }

// Invite makes an invite code. It replaces the earlier one, so a code whose reply was lost does no harm.
func (c *Client) Invite(ctx context.Context) (models.Members, error) {
	return repeatable[models.Members](ctx, c, post("/garage/invite", struct{}{}))
}

// RemoveMember sends a member back to their own garage.
func (c *Client) RemoveMember(ctx context.Context, email string) (models.Members, error) {
	req := deletion("/garage/members?email=" + url.QueryEscape(email))
	return write(ctx, c, req, func(ctx context.Context) (models.Members, bool, error) {
		sharing, err := c.Sharing(ctx)
		left := models.Members{Members: append([]string{}, sharing.Members...)}
		return left, !slices.Contains(left.Members, models.FoldEmail(email)), err
	})
}

// Join makes an account that is no member one of the garage that a code is for.
func (c *Client) Join(ctx context.Context, code string) error {
	req := post("/garage/membership", map[string]string{"inviteCode": code})
	req.password = code
	_, err := write(ctx, c, req, func(ctx context.Context) (models.Sharing, bool, error) {
		sharing, err := c.Sharing(ctx)
		return sharing, sharing.IsMember(), err
	})
	return err
}

// Leave takes the account back to its own garage.
func (c *Client) Leave(ctx context.Context) error {
	_, err := repeatable[any](ctx, c, deletion("/garage/membership"))
	return err
}
