package models

import (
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
