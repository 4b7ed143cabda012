package models

import (
	"strings"
	"testing"
	"unicode"
)

func TestFoldEmail(t *testing.T) {
	for given, want := range map[string]string{
		"Ann@Example.COM": "ann@example.com",
		"Іван@Пошта.укр":  "іван@пошта.укр",
		"STRAẞE@x.de":     "straße@x.de",
		"İ@Example.com":   "İ@example.com",
		"ı@example.com":   "ı@example.com",
		"ſ@example.com":   "ſ@example.com",
		"\u212A@x.com":    "\u212A@x.com", // the Kelvin sign
		"\u212B@x.com":    "\u212B@x.com", // the Angstrom sign
	} {
		if got := FoldEmail(given); got != want {
			t.Errorf("%q gave %q, want %q", given, got, want)
		}
	}
}

// Databases hold addresses that strings.ToLower made, and each must still find its account.
func TestFoldEmailKeepsStoredAddressesAndMakesNoASCII(t *testing.T) {
	for r := rune(unicode.MaxASCII + 1); r <= unicode.MaxRune; r++ {
		if stored := strings.ToLower(string(r)); FoldEmail(stored) != stored || len(FoldEmail(string(r))) == 1 {
			t.Errorf("%U is folded to %q, and its stored form to %q", r, FoldEmail(string(r)), FoldEmail(stored))
		}
	}
}
