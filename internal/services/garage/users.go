package garage

import (
	"cmp"
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/wording"
)

// User is an account's profile and settings, and where it is kept.
type User struct {
	models.Profile
	models.Settings
	models.Backend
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
	user.Settings, err = api.Settings(ctx)
	return user, err
}

// UserUpdate is a change to an account. Empty fields stay as they are.
type UserUpdate struct {
	Profile  models.ProfileChange
	Settings models.Settings
	// Force changes the currency or unit although expenses exist.
	Force bool
}

// UpdatedUser is an account after a change.
type UpdatedUser struct {
	User
	SettingsChanged bool
}

// UpdateUser changes the profile and the settings.
func (g *Garage) UpdateUser(ctx context.Context, caller models.Caller, update UserUpdate) (UpdatedUser, error) {
	if update == (UserUpdate{Force: update.Force}) {
		return UpdatedUser{}, models.Errorf(models.InvalidInput, "Nothing to change. Give name, lastName, country, dateBirth, currency or distanceUnits.")
	}
	if born := update.Profile.DateBirth.Date(); born > g.Today().Local {
		return UpdatedUser{}, models.Errorf(models.InvalidInput, "dateBirth %s is in the future.", born)
	}
	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (UpdatedUser, error) {
		user, err := readUser(ctx, api)
		if err != nil {
			return UpdatedUser{}, err
		}
		settings := models.Settings{
			Currency:      cmp.Or(update.Settings.Currency, user.Currency),
			DistanceUnits: cmp.Or(update.Settings.DistanceUnits, user.DistanceUnits),
		}
		settingsChanged := settings != user.Settings
		if settingsChanged && !update.Force {
			if err := checkNoExpenses(ctx, api, user.Settings); err != nil {
				return UpdatedUser{}, err
			}
		}
		changesProfile := update.Profile != (models.ProfileChange{})
		if changesProfile {
			if user.Profile, err = api.UpdateProfile(ctx, update.Profile); err != nil {
				return UpdatedUser{}, err
			}
		}
		if settingsChanged {
			if user.Settings, err = api.UpdateSettings(ctx, settings); err != nil && changesProfile {
				err = models.Explain(err, "The profile was changed before that.")
			}
		}
		return UpdatedUser{User: user, SettingsChanged: settingsChanged}, err
	})
}

func checkNoExpenses(ctx context.Context, api *qauto.Client, settings models.Settings) error {
	cars, err := api.Cars(ctx)
	if err != nil {
		return err
	}
	expenses, err := api.CountExpenses(ctx, cars...)
	if err != nil || expenses == 0 {
		return err
	}
	return models.Errorf(models.Refused, "The account has %s in %s and %s. Stored figures are not converted, so they would keep their numbers under the new label. "+
		"Set force if that is what you want.", wording.Count(expenses, "fill"), settings.Currency.Label(), settings.DistanceUnits.Label())
}
