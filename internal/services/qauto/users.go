package qauto

import (
	"context"

	"qauto-mcp/internal/models"
)

// Account returns the account that is signed in.
func (c *Client) Account(ctx context.Context) (models.Account, error) {
	return fetch[models.Account](ctx, c, get("/users/current"))
}

// Profile returns the account's profile.
func (c *Client) Profile(ctx context.Context) (models.Profile, error) {
	return fetch[models.Profile](ctx, c, get("/users/profile"))
}

// UpdateProfile changes the fields that are given.
func (c *Client) UpdateProfile(ctx context.Context, change models.ProfileChange) (models.Profile, error) {
	return write(ctx, c, put("/users/profile", change), func(ctx context.Context) (models.Profile, bool, error) {
		stored, err := c.Profile(ctx)
		wanted := change.AppliedTo(stored)
		sameDay := wanted.DateBirth.Date() == stored.DateBirth.Date() // QAuto may store another time of that day
		wanted.DateBirth = stored.DateBirth
		return stored, sameDay && wanted == stored, err
	})
}

// Settings returns the account's currency and unit.
func (c *Client) Settings(ctx context.Context) (models.Settings, error) {
	return fetch[models.Settings](ctx, c, get("/users/settings"))
}

// UpdateSettings sets the currency, the units and the time zone.
func (c *Client) UpdateSettings(ctx context.Context, settings models.Settings) (models.Settings, error) {
	change := models.SettingsChange{Settings: settings, ClearTimeZone: c.Has.Logbook && settings.TimeZone == ""}
	return write(ctx, c, put("/users/settings", change), func(ctx context.Context) (models.Settings, bool, error) {
		stored, err := c.Settings(ctx)
		return stored, stored == settings, err
	})
}

// DeleteAccount deletes the account with all its records.
func (c *Client) DeleteAccount(ctx context.Context) error {
	return c.remove(ctx, "/users", "/users/current", models.NotSignedIn)
}
