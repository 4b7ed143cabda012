package garage

import (
	"cmp"
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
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

// UpdateUser changes the profile and the settings, and reports whether the settings changed.
func (g *Garage) UpdateUser(ctx context.Context, caller models.Caller, update UserUpdate) (user User, settingsChanged bool, err error) {
	if update == (UserUpdate{Force: update.Force}) {
		return user, false, models.Errorf(models.InvalidInput, "Nothing to change. Give name, lastName, country, dateBirth, currency or distanceUnits.")
	}
	if born := update.Profile.DateBirth.Date(); born > g.Today().Local {
		return user, false, models.Errorf(models.InvalidInput, "dateBirth %s is in the future.", born)
	}
	api, unlock, err := g.sessions.ForWriting(ctx, caller)
	if err != nil {
		return user, false, err
	}
	defer unlock()

	if user, err = readUser(ctx, api); err != nil {
		return user, false, err
	}
	settings := models.Settings{
		Currency:      cmp.Or(update.Settings.Currency, user.Currency),
		DistanceUnits: cmp.Or(update.Settings.DistanceUnits, user.DistanceUnits),
	}
	if settingsChanged = settings != user.Settings; settingsChanged && !update.Force {
		if err := checkNoExpenses(ctx, api, user.Settings); err != nil {
			return user, false, err
		}
	}
	changesProfile := update.Profile != (models.ProfileChange{})
	if changesProfile {
		if user.Profile, err = api.UpdateProfile(ctx, update.Profile); err != nil {
			return user, false, err
		}
	}
	if settingsChanged {
		if user.Settings, err = api.UpdateSettings(ctx, settings); err != nil && changesProfile {
			err = models.Explain(err, "The profile was changed before that.")
		}
	}
	return user, settingsChanged, err
}

func checkNoExpenses(ctx context.Context, api *qauto.Client, settings models.Settings) error {
	cars, err := api.Cars(ctx)
	if err != nil {
		return err
	}
	expenses, err := api.ExpensesOf(ctx, cars)
	if err != nil || len(expenses) == 0 {
		return err
	}
	return models.Errorf(models.Refused, "The account has %s in %s and %s. Stored figures are not converted, so they would keep their numbers under the new label. "+
		"Set force if that is what you want.", wording.Count(len(expenses), "fill"), settings.Currency.Label(), settings.DistanceUnits.Label())
}
