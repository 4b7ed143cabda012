package api

import (
	"cmp"
	"context"
	"errors"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

// photoFilename is the same for all accounts, because no photo can be uploaded.
const photoFilename = "default-user.png"

type changedUser struct {
	UserID models.ID `json:"userId"`
}

func accountOf(user store.User) models.Account {
	return models.Account{UserID: user.UserID, PhotoFilename: photoFilename, Settings: user.Settings}
}

func profileOf(user store.User) models.Profile {
	user.PhotoFilename = photoFilename
	return user.Profile
}

func (a *API) getAccount(r *request) (any, error) {
	user, err := a.db.User(r.Context(), r.user)
	return accountOf(user), err
}

func (a *API) getProfile(r *request) (any, error) {
	user, err := a.db.User(r.Context(), r.user)
	return profileOf(user), err
}

func (a *API) getSettings(r *request) (any, error) {
	user, err := a.db.User(r.Context(), r.user)
	return user.Settings, err
}

func (a *API) updateProfile(r *request, body fields) (any, error) {
	allowedInNames := isPrintable
	if !r.wantsLogbook() {
		allowedInNames = isLatinLetter
		delete(body, "clearDateBirth")
		delete(body, "clearCountry")
	}
	if !body.has("name", "lastName", "dateBirth", "country", "photo", "clearDateBirth", "clearCountry") {
		return nil, emptyBody()
	}
	user, err := a.changeUser(r, func(user *store.User) error {
		if body.isTrue("clearDateBirth") {
			user.DateBirth = ""
		}
		if body.isTrue("clearCountry") {
			user.Country = ""
		}
		return cmp.Or(
			setIfGiven(body, "name", &user.Name, func(f fields) (models.PersonName, error) { return f.firstName(allowedInNames) }),
			setIfGiven(body, "lastName", &user.LastName, func(f fields) (models.PersonName, error) { return f.lastName(allowedInNames) }),
			setIfGiven(body, "dateBirth", &user.DateBirth, fields.dateBirth),
			setIfGiven(body, "country", &user.Country, fields.country),
		)
	})
	return profileOf(user), err
}

func (a *API) updateSettings(r *request, body fields) (any, error) {
	if !r.wantsLogbook() {
		delete(body, "volumeUnit")
	}
	if !body.has("currency", "distanceUnits", "volumeUnit") {
		return nil, emptyBody()
	}
	user, err := a.changeUser(r, func(user *store.User) error {
		currency := fields.currency
		if r.wantsLogbook() || body.unquoted("currency") == string(user.Currency) { // a plain client may send back what it read
			currency = fields.anyCurrency
		}
		return cmp.Or(
			setIfGiven(body, "currency", &user.Currency, currency),
			setIfGiven(body, "volumeUnit", &user.VolumeUnit, fields.volumeUnit),
			setIfGiven(body, "distanceUnits", &user.DistanceUnits, fields.distanceUnits),
		)
	})
	return user.Settings, err
}

func (a *API) updateEmail(r *request, body fields) (any, error) {
	email, emailErr := body.email(emailIncorrect())
	password, passwordErr := body.text("password")
	if err := cmp.Or(emailErr, passwordErr); err != nil {
		return nil, err
	}
	confirmed, err := a.confirmPassword(r, password)
	if err != nil {
		return nil, err
	}
	_, err = a.changeUser(r, func(user *store.User) error {
		switch {
		case user.PasswordHash != confirmed:
			return wrongPassword()
		case user.Email == email:
			return badRequest("The email should not be the same")
		}
		user.Email = email
		return nil
	})
	if errors.Is(err, store.ErrEmailTaken) {
		err = badRequest("Email already exists")
	}
	return changedUser{r.user}, err
}

func (a *API) updatePassword(r *request, body fields) (any, error) {
	old, oldErr := body.text("oldPassword")
	password, passwordErr := body.newPassword(badRequest(
		"Password has to be %s characters long and contain at least one integer, one capital and one small letter", passwordLength()))
	if err := cmp.Or(oldErr, passwordErr); err != nil {
		return nil, err
	}
	confirmed, err := a.confirmPassword(r, old)
	if err != nil {
		return nil, err
	}
	if password == old {
		return nil, badRequest("New password should not be the same")
	}
	hash, err := a.hasher.hash(r.Context(), password)
	if err != nil {
		return nil, err
	}
	_, err = a.changeUser(r, func(user *store.User) error {
		if user.PasswordHash != confirmed {
			return wrongPassword()
		}
		user.PasswordHash = hash
		return nil
	})
	return changedUser{r.user}, err
}

func (a *API) deleteAccount(r *request) (any, error) {
	if r.user == store.OwnerID {
		return nil, badRequest("The built-in owner of the local garage cannot be deleted. Delete its cars instead")
	}
	err := a.change(r, func(ctx context.Context, tx store.Tx) error {
		return tx.DeleteUser(ctx, r.user)
	})
	if err == nil {
		r.clearCookies()
	}
	return nil, err
}

// changeUser edits the caller's account in one transaction. A new email or password ends its other sessions.
func (a *API) changeUser(r *request, edit func(*store.User) error) (user store.User, err error) {
	err = a.change(r, func(ctx context.Context, tx store.Tx) error {
		if user, err = tx.User(ctx, r.user); err != nil {
			return err
		}
		before := user
		if err := edit(&user); err != nil {
			return err
		}
		if !sameCredentials(before, user) {
			if err := tx.DeleteOtherSessions(ctx, r.user, r.sid()); err != nil {
				return err
			}
		}
		return tx.SaveUser(ctx, user)
	})
	return user, err
}

func sameCredentials(a, b store.User) bool {
	return a.Email == b.Email && a.PasswordHash == b.PasswordHash
}

// confirmPassword checks the caller's password and returns its hash. Hashing is too slow to do inside a transaction,
// so the transaction that follows must check that the hash has not changed.
func (a *API) confirmPassword(r *request, password string) (string, error) {
	user, err := a.db.User(r.Context(), r.user)
	if err != nil {
		return "", err
	}
	matches, err := a.hasher.matches(r.Context(), user.PasswordHash, password)
	if err == nil && !matches {
		err = wrongPassword()
	}
	return user.PasswordHash, err
}

func wrongPassword() error { return badRequest("Wrong password") }

func emptyBody() error { return badRequest("Empty body is not allowed") }

func setIfGiven[T any](body fields, name string, target *T, read func(fields) (T, error)) (err error) {
	if body.has(name) {
		*target, err = read(body)
	}
	return err
}
