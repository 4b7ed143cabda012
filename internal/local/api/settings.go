package api

import "qauto-mcp/internal/models"

func getAccount(r *request) (any, error) { return r.book.Account(r.Context()) }

func getProfile(r *request) (any, error) { return r.book.Profile(r.Context()) }

func getSettings(r *request) (any, error) {
	account, err := r.book.Account(r.Context())
	return account.Settings, err
}

func updateProfile(r *request, body *body) (any, error) {
	if r.plain {
		body.drop("clearDateBirth", "clearCountry")
	}
	if !body.has("name", "lastName", "dateBirth", "country", "photo", "clearDateBirth", "clearCountry") {
		return nil, emptyBody()
	}
	change := models.ProfileChange{
		ClearDateBirth: body.isTrue("clearDateBirth"), ClearCountry: body.isTrue("clearCountry"),
	}
	if body.has("name") {
		change.Name = body.firstName(r.allowedInNames())
	}
	if body.has("lastName") {
		change.LastName = body.lastName(r.allowedInNames())
	}
	if body.has("dateBirth") {
		change.DateBirth = body.dateBirth()
	}
	if body.has("country") {
		change.Country = sizedText[models.Country](body, "country", "Country", models.IsPrintable)
	}
	if body.err != nil {
		return nil, body.err
	}
	return r.book.UpdateProfile(r.Context(), change)
}

func updateSettings(r *request, body *body) (any, error) {
	present, err := r.book.Account(r.Context())
	if err != nil {
		return nil, err
	}
	if r.plain {
		body.drop("volumeUnit", "timeZone", "clearTimeZone")
	}
	if !body.has("currency", "distanceUnits", "volumeUnit", "timeZone", "clearTimeZone") {
		return nil, emptyBody()
	}
	given := models.SettingsChange{ClearTimeZone: body.isTrue("clearTimeZone")}
	given.CurrencyIsDefault = r.plain || body.isTrue("currencyIsDefault")
	if r.plain && body.unquoted("currency") != string(present.Currency) { // a plain client may send back what it read
		given.Currency = choice[models.Currency](body, "currency", notFound("Currency not found"))
	} else if body.has("currency") {
		given.Currency = body.anyCurrency()
	}
	given.VolumeUnit = choice[models.VolumeUnit](body, "volumeUnit", notFound("Volume unit not found"))
	given.DistanceUnits = choice[models.DistanceUnits](body, "distanceUnits", notFound("Distance units not found"))
	if body.has("timeZone") {
		given.TimeZone = models.TimeZone(body.text("timeZone"))
	}
	if body.err != nil {
		return nil, body.err
	}
	return r.book.UpdateSettings(r.Context(), given)
}

func emptyBody() error { return badRequest("Empty body is not allowed") }
