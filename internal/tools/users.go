package tools

import (
	"context"
	"fmt"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/toolkit"
)

var _ = declare(handlers.getAccount, toolkit.Spec{
	Name:        "get_account",
	Title:       "Show the account",
	Description: "Show who is signed in: profile, currency, distance unit, and whether the garage is local or remote.",
	Toolset:     models.AccountTools,
	Effect:      toolkit.Reads,
})

func (h handlers) getAccount(ctx context.Context, caller models.Caller, _ noArgs) (*toolkit.Result[garage.User], error) {
	user, err := h.garage.User(ctx, caller)
	if err != nil {
		return nil, err
	}
	return toolkit.OK(user, "%s", describeUser(user)), nil
}

var _ = declare(handlers.updateAccount, toolkit.Spec{
	Name:        "update_account",
	Title:       "Change the account",
	Description: "Change the profile, currency or distance unit. Give only what changes. Stored figures are never converted, so set currency and unit before logging fills.",
	Toolset:     models.AccountTools,
	Effect:      toolkit.Changes,
})

type updateAccountArgs struct {
	Name          models.PersonName    `json:"name,omitempty" mistaken:"firstName" jsonschema:"First name."`
	LastName      models.PersonName    `json:"lastName,omitempty" jsonschema:"Last name."`
	Country       models.Country       `json:"country,omitempty" jsonschema:"Country."`
	DateBirth     models.Date          `json:"dateBirth,omitempty" mistaken:"birthDate,birthday,dateOfBirth" jsonschema:"Date of birth."`
	Currency      models.Currency      `json:"currency,omitempty" jsonschema:"Currency of all costs."`
	DistanceUnits models.DistanceUnits `json:"distanceUnits,omitempty" mistaken:"units,unit" jsonschema:"Unit of all mileage; ml means miles."`
	Force         bool                 `json:"force,omitempty" jsonschema:"Change currency or unit although fills exist; their numbers stay."`
}

func (h handlers) updateAccount(ctx context.Context, caller models.Caller, args updateAccountArgs) (*toolkit.Result[garage.User], error) {
	return h.changeAccount(ctx, caller, args.update())
}

func (args updateAccountArgs) update() garage.UserUpdate {
	return garage.UserUpdate{
		Profile:  models.ProfileChange{Name: args.Name, LastName: args.LastName, Country: args.Country, DateBirth: args.DateBirth.Timestamp()},
		Settings: models.Settings{Currency: args.Currency, DistanceUnits: args.DistanceUnits}, Force: args.Force,
	}
}

var _ = widen(handlers.updateAccountUnits, "update_account",
	"Change the profile, currency or units. Give only what changes. Stored costs and readings are never converted, so set those before logging fills.")

type updateAccountUnitsArgs struct {
	updateAccountArgs
	Currency   models.CurrencyName `json:"currency,omitempty" jsonschema:"ISO code for all costs."`
	VolumeUnit models.VolumeUnit   `json:"volumeUnit,omitempty" jsonschema:"Unit to speak in."`
	clearing
}

func (h handlers) updateAccountUnits(ctx context.Context, caller models.Caller, args updateAccountUnitsArgs) (_ *toolkit.Result[garage.User], err error) {
	update := args.update()
	update.Settings.VolumeUnit, update.Clear = args.VolumeUnit, args.Clear
	if update.Settings.Currency, err = args.Currency.Parse(); err != nil {
		return nil, err
	}
	return h.changeAccount(ctx, caller, update)
}

func (h handlers) changeAccount(ctx context.Context, caller models.Caller, update garage.UserUpdate) (*toolkit.Result[garage.User], error) {
	if err := refuseCredentials(ctx, caller); err != nil {
		return nil, err
	}
	updated, err := h.garage.UpdateUser(ctx, caller, update)
	if err != nil {
		return nil, err
	}
	if updated.Relabelled {
		return toolkit.OK(updated.User, "Updated. %s Stored figures were not converted.", describeUser(updated.User)), nil
	}
	return toolkit.OK(updated.User, "Updated. %s", describeUser(updated.User)), nil
}

func describeUser(user garage.User) string {
	place := "the local garage"
	if user.BaseURL != "" {
		place = "the remote QAuto at " + user.BaseURL
	}
	units := user.DistanceUnits.Label()
	if user.VolumeUnit != "" {
		units += ", fuel in " + user.UnitOf("").Label()
	}
	return fmt.Sprintf("%s %s, on %s. Costs are in %s, mileage in %s.", user.Name, user.LastName, place, user.Currency.Label(), units)
}
