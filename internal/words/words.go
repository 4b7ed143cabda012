// Package words has the small helpers for text: comparing names as people type them, and writing lists and counts.
package words

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Cyrillic letters that look Latin, and their twins: "Х5" is typed without switching the keyboard.
const (
	cyrillicTwins = "авекмнорстхі"
	latinTwins    = "abekmhopctxi"
)

// Fold reduces a name to what tells it from others: no case, spaces, accents or punctuation, but for the dot of "1.6".
func Fold(name string) string {
	var folded strings.Builder
	letters := []rune(strings.ToLower(norm.NFKD.String(name)))
	isDigit := func(i int) bool { return i >= 0 && i < len(letters) && unicode.IsDigit(letters[i]) }
	for i, r := range letters {
		switch twin := strings.IndexRune(cyrillicTwins, r); {
		case twin >= 0:
			folded.WriteByte(latinTwins[twin/2]) // a Cyrillic letter takes two bytes
		case (r == '.' || r == ',') && isDigit(i-1) && isDigit(i+1):
			folded.WriteByte('.')
		case unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsSymbol(r):
			folded.WriteRune(r)
		}
	}
	return folded.String()
}

// Split returns the folded words of a name.
func Split(name string) []string {
	var words []string
	for word := range strings.FieldsSeq(name) {
		if word = Fold(word); word != "" {
			words = append(words, word)
		}
	}
	return words
}

// A capital letter begins a word. A run of capitals, and the digits after a word, stay with it: "URLs", "base64".
var wordInName = regexp.MustCompile(`\p{Lu}+[\p{Ll}\pN]*|[\p{Ll}\p{Lo}\pN]+`)

// OfName splits prose, snake_case, kebab-case and camelCase into lower-case words.
func OfName(name string) []string {
	words := wordInName.FindAllString(name, -1)
	for i, word := range words {
		words[i] = strings.ToLower(word)
	}
	return words
}
