package api

import "qauto-mcp/internal/models"

func getAccount(r *request) (any, error) { return r.book.Account(r.Context()) }

func getProfile(r *request) (any, error) { return r.book.Profile(r.Context()) }

func getSettings(r *request) (any, error) {
	account, err := r.book.Account(r.Context())
	return account.Settings, err
}

func updateProfile(r *request, body *body) (any, error) {
	allowedInNames := isPrintable
	if r.plain {
		allowedInNames = isLatinLetter
		body.drop("clearDateBirth", "clearCountry")
	}
	if !body.has("name", "lastName", "dateBirth", "country", "photo", "clearDateBirth", "clearCountry") {
		return nil, emptyBody()
	}
	change := models.ProfileChange{
		ClearDateBirth: body.isTrue("clearDateBirth"), ClearCountry: body.isTrue("clearCountry"),
	}
	if body.has("name") {
		change.Name = body.firstName(allowedInNames)
	}
	if body.has("lastName") {
		change.LastName = body.lastName(allowedInNames)
	}
	if body.has("dateBirth") {
		change.DateBirth = body.dateBirth()
	}
	if body.has("country") {
		change.Country = sizedText[models.Country](body, "country", "Country", isPrintable)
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
		body.drop("volumeUnit")
	}
	if !body.has("currency", "distanceUnits", "volumeUnit") {
		return nil, emptyBody()
	}
	var given models.Settings
	if r.plain && body.unquoted("currency") != string(present.Currency) { // a plain client may send back what it read
		given.Currency = choice[models.Currency](body, "currency", notFound("Currency not found"))
	} else if body.has("currency") {
		given.Currency = body.anyCurrency()
	}
	given.VolumeUnit = choice[models.VolumeUnit](body, "volumeUnit", notFound("Volume unit not found"))
	given.DistanceUnits = choice[models.DistanceUnits](body, "distanceUnits", notFound("Distance units not found"))
	if body.err != nil {
		return nil, body.err
	}
	return r.book.UpdateSettings(r.Context(), given)
}

func emptyBody() error { return badRequest("Empty body is not allowed") }

func updateEmail(r *request, body *body) (any, error) {
	email, password := body.email(badRequest("Email is incorrect")), body.text("password")
	if body.err != nil {
		return nil, body.err
	}
	id, err := r.book.ChangeEmail(r.Context(), email, password)
	return map[string]models.ID{"userId": id}, err
}

func updatePassword(r *request, body *body) (any, error) {
	old := body.text("oldPassword")
	password := body.newPassword(badRequest("Password has to be %s characters long "+
		"and contain at least one integer, one capital and one small letter", models.NewPassword("").Length()))
	if body.err != nil {
		return nil, body.err
	}
	id, err := r.book.ChangePassword(r.Context(), old, string(password))
	return map[string]models.ID{"userId": id}, err
}

func deleteAccount(r *request) (any, error) {
	if err := r.book.DeleteAccount(r.Context()); err != nil {
		return nil, err
	}
	r.clearCookies()
	return nil, nil
}
