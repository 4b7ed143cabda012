package tools

import (
	"context"
	"fmt"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
	"qauto-mcp/internal/words"
)

var _ = declare(handlers.getAccount, toolkit.Spec{
	Name:        "get_account",
	Title:       "Show the account",
	Description: "Show who is signed in: profile, currency, units, and where the garage is.",
	Toolset:     models.AccountTools,
	Effect:      toolkit.Reads,
})

func (h handlers) getAccount(
	ctx context.Context, caller models.Caller, _ noArgs,
) (*toolkit.Result[garage.User], error) {
	user, err := h.garage.User(ctx, caller)
	if err != nil {
		return nil, err
	}
	return toolkit.OK(user, "%s", describeUser(user)), nil
}

var _ = declare(handlers.updateAccount, toolkit.Spec{
	Name:  "update_account",
	Title: "Change the account",
	Description: "Change the profile, currency, units or time zone. Give only what changes. " +
		"Stored figures are never converted, so set those first.",
	Toolset: models.AccountTools,
	Effect:  toolkit.Changes,
	Options: toolkit.Options{
		WithoutLogbook: toolkit.ShortForm[shortUpdateAccountArgs](
			"Change the profile, currency or distance unit. Give only what changes. " +
				"Stored figures are never converted, so set currency and unit before logging fills.",
		),
	},
})

type updateAccountArgs struct {
	accountValues
	Currency   models.CurrencyName   `json:"currency,omitempty" jsonschema:"ISO code for all costs."`
	VolumeUnit models.VolumeUnit     `json:"volumeUnit,omitempty" jsonschema:"Unit to speak in."`
	TimeZone   models.TimeZone       `json:"timeZone,omitempty" mistaken:"tz,zone" jsonschema:"The user's, as Europe/Kyiv."`
	Calendar   models.CalendarSwitch `json:"calendar,omitempty" jsonschema:"on gives a new secret address of the reminders, for a phone's calendar to subscribe to."`
	clearing
}

type updatedAccount struct {
	garage.User
	CalendarURL models.CalendarURL `json:"calendarUrl,omitempty" jsonschema:"After calendar=on. A secret, shown only once."`
}

type shortUpdateAccountArgs struct {
	accountValues
	Currency models.Currency `json:"currency,omitempty" jsonschema:"Currency of all costs."`
}

type accountValues struct {
	Name          models.PersonName    `json:"name,omitempty" mistaken:"firstName" jsonschema:"First name."`
	LastName      models.PersonName    `json:"lastName,omitempty" jsonschema:"Last name."`
	Country       models.Country       `json:"country,omitempty" jsonschema:"Country."`
	DateBirth     models.Date          `json:"dateBirth,omitempty" mistaken:"birthDate,birthday,dateOfBirth" jsonschema:"Date of birth."`
	DistanceUnits models.DistanceUnits `json:"distanceUnits,omitempty" mistaken:"units,unit" jsonschema:"Unit of all mileage; ml means miles."`
	Force         bool                 `json:"force,omitempty" jsonschema:"Change currency or unit despite records."`
}

func (h handlers) updateAccount(
	ctx context.Context, caller models.Caller, args updateAccountArgs,
) (*toolkit.Result[updatedAccount], error) {
	if err := refuseCredentials(ctx, caller); err != nil {
		return nil, err
	}
	currency, err := args.Currency.Parse()
	if err != nil {
		return nil, err
	}
	updated, err := h.garage.UpdateUser(ctx, caller, garage.UserUpdate{
		Profile: models.ProfileChange{
			Name: args.Name, LastName: args.LastName, Country: args.Country, DateBirth: args.DateBirth.Timestamp(),
		},
		Settings: models.Settings{
			Currency: currency, DistanceUnits: args.DistanceUnits, VolumeUnit: args.VolumeUnit, TimeZone: args.TimeZone,
		},
		Clear:    args.Clear,
		Calendar: args.Calendar,
		Force:    args.Force,
	})
	if err != nil {
		return nil, err
	}
	data, message := updatedAccount{User: updated.User}, "Updated. "+describeUser(updated.User)
	if updated.Relabelled {
		message += " Stored figures were not converted."
	}
	if args.Calendar == models.CalendarOn {
		data.CalendarURL = h.transfer.CalendarURL(updated.CalendarKey)
	}
	return toolkit.OK(data, "%s", words.Sentences(message, wording.CalendarSwitched(args.Calendar))), nil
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
	if user.TimeZone != "" {
		units += ", days in " + string(user.TimeZone)
	}
	described := fmt.Sprintf("%s %s, on %s. Costs are in %s, mileage in %s.", user.Name, user.LastName, place,
		user.Currency.Label(), units)
	return words.Join(" ", described, wording.Sharing(user.Sharing))
}
