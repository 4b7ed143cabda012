package api

import (
	"slices"

	"qauto-mcp/internal/models"
)

func (f fields) firstName(allowed func(rune) bool) (models.PersonName, error) {
	return sizedText[models.PersonName](f, "name", "Name", allowed)
}

func (f fields) lastName(allowed func(rune) bool) (models.PersonName, error) {
	return sizedText[models.PersonName](f, "lastName", "Last Name", allowed)
}

// email returns the address as it is stored. QAuto's error for a malformed one depends on the route.
func (f fields) email(malformed error) (string, error) {
	email, err := f.trimmed("email")
	if err != nil {
		return "", err
	}
	if !models.IsEmail(email) {
		return "", malformed
	}
	return models.FoldEmail(email), nil
}

func emailIncorrect() error { return badRequest("Email is incorrect") }

// newPassword returns a strong password that was typed twice. QAuto's error for a weak one depends on the route.
func (f fields) newPassword(weak error) (string, error) {
	password, err := f.text("password")
	if err != nil {
		return "", err
	}
	if !models.NewPassword(password).Strong() {
		return "", weak
	}
	repeat, err := f.text("repeatPassword")
	if err == nil && repeat != password {
		err = badRequest("Passwords do not match")
	}
	return password, err
}

func passwordLength() models.Range { return models.NewPassword("").Length() }

func (f fields) dateBirth() (models.Timestamp, error) {
	born, ok := f.dateTime("dateBirth")
	if !ok {
		return "", badRequest("Date of birth is invalid")
	}
	return models.TimestampOf(born), nil
}

func (f fields) country() (models.Country, error) {
	return sizedText[models.Country](f, "country", "Country", isPrintable)
}

func (f fields) currency() (models.Currency, error) {
	return oneOf(models.Currency(f.unquoted("currency")), notFound("Currency not found"))
}

func (f fields) anyCurrency() (models.Currency, error) {
	currency, err := models.CurrencyName(f.unquoted("currency")).Parse()
	if err != nil || currency == "" {
		return "", notFound("Currency not found")
	}
	return currency, nil
}

func (f fields) volumeUnit() (models.VolumeUnit, error) {
	return oneOf(models.VolumeUnit(f.unquoted("volumeUnit")), notFound("Volume unit not found"))
}

func (f fields) distanceUnits() (models.DistanceUnits, error) {
	return oneOf(models.DistanceUnits(f.unquoted("distanceUnits")), notFound("Distance units not found"))
}

func oneOf[T interface {
	~string
	models.Enumerated
}](word T, unknown error) (T, error) {
	if !slices.Contains(word.Choices(), string(word)) {
		return "", unknown
	}
	return word, nil
}
