package models

import (
	"net/mail"
	"strings"
	"unicode"
)

// FoldEmail returns the form in which an address is stored and compared: each capital becomes its own small letter.
// strings.ToLower would also turn İ into i and the Kelvin sign into k, which makes two people's addresses one.
func FoldEmail(email string) string {
	return strings.Map(func(r rune) rune {
		if small := unicode.ToLower(r); unicode.ToUpper(small) == r || r == 'ẞ' { // Unicode gives ß no capital
			return small
		}
		return r
	}, email)
}

// IsEmail reports whether the local garage takes this as an account's address.
func IsEmail(text string) bool {
	const maxLength = 254 // RFC 5321
	unprintable := func(r rune) bool { return !IsPrintable(r) }
	if len(text) > maxLength || strings.ContainsFunc(text, unprintable) {
		return false
	}
	// ParseAddress also takes "Ann <ann@example.com>", ann@localhost and ann@[127.0.0.1].
	parsed, err := mail.ParseAddress(text)
	return err == nil && parsed.Address == text && isPublicDomain(text[strings.LastIndex(text, "@")+1:])
}

func isPublicDomain(domain string) bool {
	dot := strings.LastIndex(domain, ".")
	return dot > 0 && len(domain[dot+1:]) >= 2 && !strings.ContainsAny(domain, "!#$%&'*+/=?^_`{|}~[]")
}
