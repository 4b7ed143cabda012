package garage

import (
	"context"
	"maps"
	"slices"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
)

// User is an account's profile and settings, and where it is kept.
type User struct {
	models.Profile
	models.Settings
	models.Backend
	models.Sharing
}

// User returns the caller's account.
func (g *Garage) User(ctx context.Context, caller models.Caller) (User, error) {
	api, err := g.sessions.API(ctx, caller)
	if err != nil {
		return User{}, err
	}
	return readUser(ctx, api)
}

// Settings returns the caller's currency and unit.
func (g *Garage) Settings(ctx context.Context, caller models.Caller) (models.Settings, error) {
	api, err := g.sessions.API(ctx, caller)
	if err != nil {
		return models.Settings{}, err
	}
	return api.Settings(ctx)
}

func readUser(ctx context.Context, api *qauto.Client) (user User, err error) {
	user.Backend = api.Backend()
	if user.Profile, err = api.Profile(ctx); err != nil {
		return user, err
	}
	if user.Sharing, err = api.Sharing(ctx); err != nil {
		return user, err
	}
	user.Settings, err = api.Settings(ctx)
	return user, err
}

// UserUpdate is a change to an account. Empty fields stay as they are.
type UserUpdate struct {
	Profile  models.ProfileChange
	Settings models.Settings
	Clear    models.FieldNames
	Calendar models.CalendarSwitch
	// Force changes the currency or unit although records exist.
	Force bool
}

// UpdatedUser is an account after a change.
type UpdatedUser struct {
	User
	// Relabelled says that the currency or the unit of distance changed.
	Relabelled bool
	// CalendarKey is set if the calendar was turned on.
	CalendarKey models.CalendarKey
}

// UpdateUser changes the profile, the settings and the calendar's address.
func (g *Garage) UpdateUser(ctx context.Context, caller models.Caller, update UserUpdate) (UpdatedUser, error) {
	if update == (UserUpdate{Force: update.Force}) {
		return UpdatedUser{}, models.Errorf(models.InvalidInput,
			"Nothing to change. Give name, lastName, country, dateBirth, currency or distanceUnits.")
	}
	if err := update.Settings.TimeZone.Validate(); err != nil {
		return UpdatedUser{}, err
	}
	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (UpdatedUser, error) {
		user, err := readUser(ctx, api)
		if err != nil {
			return UpdatedUser{}, err
		}
		if err := g.Rules(api, user.Settings, false).CheckBirth(update.Profile.DateBirth.Date()); err != nil {
			return UpdatedUser{}, err
		}
		profile, settings, err := planUserUpdate(ctx, api, user, update)
		if err != nil {
			return UpdatedUser{}, err
		}
		relabelled := user.Relabels(settings)
		changesProfile := profile != (models.ProfileChange{})
		if changesProfile {
			if user.Profile, err = api.UpdateProfile(ctx, profile); err != nil {
				return UpdatedUser{}, err
			}
		}
		if settings != user.Settings {
			if user.Settings, err = api.UpdateSettings(ctx, settings); err != nil && changesProfile {
				err = models.Explain(err, "The profile was changed before that.")
			}
		}
		if err != nil {
			return UpdatedUser{}, err
		}
		key, err := switchCalendar(ctx, api, update.Calendar)
		if err != nil && update != (UserUpdate{Calendar: update.Calendar}) {
			err = models.Explain(err, "Only the calendar failed; the rest was changed.")
		}
		return UpdatedUser{User: user, Relabelled: relabelled, CalendarKey: key}, err
	})
}

// planUserUpdate returns what to send, or refuses the update before any of it is sent.
func planUserUpdate(
	ctx context.Context, api *qauto.Client, user User, update UserUpdate,
) (models.ProfileChange, models.Settings, error) {
	wanted := user
	wanted.Settings = models.SettingsChange{Settings: update.Settings}.AppliedTo(user.Settings)
	wanted, err := models.ClearFields(wanted, update.Clear, "country", "dateBirth", "volumeUnit", "timeZone")
	if wanted.UnitOf("") == user.UnitOf("") {
		wanted.VolumeUnit = user.VolumeUnit
	} else {
		wanted.VolumeUnit = models.VolumeUnit(wanted.UnitOf(""))
	}
	profile := update.Profile
	profile.ClearCountry, profile.ClearDateBirth = wanted.Country != user.Country, wanted.DateBirth != user.DateBirth

	otherCurrency := wanted.Currency != user.Currency &&
		!slices.Contains(wanted.Currency.Choices(), string(wanted.Currency))
	otherSettings := wanted.VolumeUnit != user.VolumeUnit || wanted.TimeZone != user.TimeZone
	if err == nil && (otherCurrency || otherSettings || profile != update.Profile) {
		err = api.CheckLogbook(
			"a volume unit, a time zone, an emptied field, or a currency other than USD, EUR, GBP, UAH and PLN")
	}
	if err == nil && update.Calendar != "" {
		err = api.CheckCalendar()
	}
	if err == nil && user.IsMember() {
		err = logbook.CheckMembersSettings(user.Settings, wanted.Settings)
	}
	if err == nil && !update.Force {
		err = checkNothingIsRelabelled(ctx, api, user.Settings, wanted.Settings)
	}
	return profile, wanted.Settings, err
}

// checkNothingIsRelabelled passes a new unit of volume, because volumes are stored in litres whatever it is.
func checkNothingIsRelabelled(ctx context.Context, api *qauto.Client, present, wanted models.Settings) error {
	if !present.Contradicts(wanted) {
		return nil
	}
	cars, err := api.Cars(ctx)
	if err != nil {
		return err
	}
	records, err := api.CountRecords(ctx, cars...)
	if err != nil {
		return err
	}
	relabelled := logbook.KindsRelabelled(present, wanted)
	maps.DeleteFunc(records, func(kind models.Kind, _ int) bool { return !slices.Contains(relabelled, kind) })
	if records.Records() == 0 {
		return nil
	}
	return models.Errorf(models.Refused, "The account has %s in %s and %s. Stored figures are not converted, "+
		"so they would keep their numbers under the new label. Set force if that is what you want.",
		records, present.Currency.Label(), present.DistanceUnits.Label())
}
