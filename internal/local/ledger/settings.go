package ledger

import (
	"context"

	"qauto-mcp/internal/models"
)

// Account returns the account's id, and the settings of the garage that it uses.
func (b *Book) Account(ctx context.Context) (models.Account, error) {
	owner, err := ownerOf(ctx, b.garage, b.access)
	return accountOf(b.access.Actor, owner.Settings), err
}

// UpdateSettings changes the settings that are given. It converts no stored figure.
func (b *Book) UpdateSettings(ctx context.Context, given models.SettingsChange) (models.Settings, error) {
	if err := given.TimeZone.Validate(); err != nil {
		return models.Settings{}, err
	}
	return change(ctx, b, func(ctx context.Context, w write) (models.Settings, error) {
		settings := given.AppliedTo(w.settings())
		return settings, w.SaveSettings(ctx, settings)
	})
}

// Profile returns the account's profile.
func (b *Book) Profile(ctx context.Context) (models.Profile, error) {
	user, err := b.user(ctx)
	user.PhotoFilename = photoFilename
	return user.Profile, err
}

// UpdateProfile changes the fields that are given.
func (b *Book) UpdateProfile(ctx context.Context, given models.ProfileChange) (models.Profile, error) {
	return changeOwn(ctx, b, func(ctx context.Context, w write) (models.Profile, error) {
		if err := w.rules().CheckBirth(given.DateBirth.Date()); err != nil && !b.Plain {
			return models.Profile{}, err
		}
		profile := given.AppliedTo(w.Tx.Account.Profile)
		err := w.SaveProfile(ctx, profile)
		profile.PhotoFilename = photoFilename
		return profile, err
	})
}
