package api

import (
	"slices"

	"qauto-mcp/internal/models"
)

// allowedInNames is QAuto's rule for a plain request, and the logbook's for any other.
func (r *request) allowedInNames() func(rune) bool {
	if r.plain {
		return models.IsLatinLetter
	}
	return models.IsPrintable
}

func (b *body) firstName(allowed func(rune) bool) models.PersonName {
	return sizedText[models.PersonName](b, "name", "Name", allowed)
}

func (b *body) lastName(allowed func(rune) bool) models.PersonName {
	return sizedText[models.PersonName](b, "lastName", "Last Name", allowed)
}

// email returns the address as it is stored. QAuto's error for a malformed one depends on the route.
func (b *body) email(malformed error) string {
	email := b.trimmed("email")
	if !models.IsEmail(email) {
		b.fail(malformed)
	}
	return models.FoldEmail(email)
}

// newPassword returns a strong password that was typed twice. QAuto's error for a weak one depends on the route.
func (b *body) newPassword(weak error) models.NewPassword {
	password := models.NewPassword(b.text("password"))
	if !password.Strong() {
		b.fail(weak)
	}
	if b.text("repeatPassword") != string(password) {
		b.fail(badRequest("Passwords do not match"))
	}
	return password
}

func (b *body) dateBirth() models.Timestamp {
	born, ok := b.dateTime("dateBirth")
	if !ok {
		b.fail(badRequest("Date of birth is invalid"))
	}
	return models.TimestampOf(born)
}

func (b *body) anyCurrency() models.Currency {
	currency, err := models.CurrencyName(b.unquoted("currency")).Parse()
	if err != nil || currency == "" {
		b.fail(notFound("Currency not found"))
	}
	return currency
}

// choice returns one of its type's words, or "" for a field that is not there.
func choice[T interface {
	~string
	models.Enumerated
}](b *body, name string, unknown error) T {
	word := T(b.unquoted(name))
	if b.has(name) && !slices.Contains(word.Choices(), string(word)) {
		b.fail(unknown)
	}
	return word
}

// drop hides fields that QAuto does not know from a plain request.
func (b *body) drop(names ...string) {
	for _, name := range names {
		delete(b.fields, name)
	}
}
