package catalog

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Cyrillic letters that look Latin, and their twins: "Х5" is typed without switching the keyboard.
const (
	cyrillicTwins = "авекмнорстхі"
	latinTwins    = "abekmhopctxi"
)

// Fold reduces a name to what tells it from others: no case, spaces, punctuation or accents.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsSymbol(r) {
			return -1
		}
		r = unicode.ToLower(r)
		if i := strings.IndexRune(cyrillicTwins, r); i >= 0 {
			return rune(latinTwins[i/2]) // a Cyrillic letter takes two bytes
		}
		return r
	}, norm.NFKD.String(name))
}

// Words returns the folded words of a name.
func Words(name string) []string {
	var words []string
	for word := range strings.FieldsSeq(name) {
		if word = Fold(word); word != "" {
			words = append(words, word)
		}
	}
	return words
}
