package store

import (
	"context"

	"qauto-mcp/internal/models"
)

// accounts is the part of the table of users that undo may keep: the profile and the settings.
var accounts = register(Table[models.KeptAccount]{
	name: "user_accounts", owner: "id",
	columns: `id, name, last_name, date_birth, country, currency, currency_is_default, distance_units, volume_unit, ` +
		`time_zone`,
	fields: func(a *models.KeptAccount) []any {
		return []any{
			&a.UserID, &a.Name, &a.LastName, &a.DateBirth, &a.Country, &a.Currency, &a.CurrencyIsDefault, &a.DistanceUnits,
			&a.VolumeUnit, &a.TimeZone,
		}
	},
	following: func(a *models.KeptAccount) []any { return []any{&a.CurrencyIsDefault} },
})

// SaveSettings stores the account's settings in the place of those that it had when it was locked.
func (tx Tx) SaveSettings(ctx context.Context, settings models.Settings) error {
	_, err := accounts.Save(ctx, tx, tx.Account, models.KeptAccount{Profile: tx.Account.Profile, Settings: settings})
	return err
}

// SaveProfile is SaveSettings for the profile.
func (tx Tx) SaveProfile(ctx context.Context, profile models.Profile) error {
	_, err := accounts.Save(ctx, tx, tx.Account, models.KeptAccount{Profile: profile, Settings: tx.Account.Settings})
	return err
}
