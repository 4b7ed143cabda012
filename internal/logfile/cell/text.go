package cell

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxBytes holds the longest name of a car. Only notes are longer.
const maxBytes = 512

// Clip returns as much of a text as any value but a note needs. It bounds the work on a very long cell.
func Clip(text string) string { return text[:min(len(text), maxBytes)] }

// Fold removes the differences that carry no meaning: letter case, kinds of space and apostrophe, invisible marks.
func Fold(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r):
			return ' '
		case r < unicode.MaxASCII:
			return unicode.ToLower(r)
		case r == '’' || r == 'ʼ' || r == '‘':
			return '\''
		case r == '−' || r == '–' || r == '‑' || r == '‐':
			return '-'
		case r == 'ё' || r == 'Ё':
			return 'е'
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(Clip(text))))
}

// Terms cuts a heading or a label into folded words, so that its units stand alone.
// A slash and a currency sign are terms. "100km" is two, but "m3" is one.
func Terms(text string) []string {
	if text == "" {
		return nil
	}
	var spaced strings.Builder
	afterDigit := false
	for _, r := range Fold(text) {
		switch {
		case r == '\'' || r == '`':
		case r == '/' || isCurrencySign(r):
			spaced.WriteString(" " + string(r) + " ")
		case unicode.IsLetter(r) && afterDigit:
			spaced.WriteString(" " + string(r))
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			spaced.WriteRune(r)
		default:
			spaced.WriteByte(' ')
		}
		afterDigit = unicode.IsDigit(r)
	}
	terms := strings.Fields(spaced.String())
	for i, term := range terms {
		if strings.ContainsFunc(term, isCyrillic) {
			terms[i] = cyrillicLookalikes.Replace(term)
		}
	}
	return terms
}

// FirstTerm is empty for a text that has none.
func FirstTerm(text string) string {
	if terms := Terms(text); len(terms) > 0 {
		return terms[0]
	}
	return ""
}

func isCurrencySign(r rune) bool { return unicode.Is(unicode.Sc, r) }

func isCyrillic(r rune) bool { return unicode.Is(unicode.Cyrillic, r) }

// cyrillicLookalikes replaces Latin letters by Cyrillic ones that look the same.
// People type i when they have no Ukrainian keyboard.
var cyrillicLookalikes = strings.NewReplacer(
	"a", "а", "c", "с", "e", "е", "i", "і", "o", "о", "p", "р", "x", "х", "y", "у",
)

// HasStem reports whether a term starts with a stem in a list that is separated by spaces.
func HasStem(term, stems string) bool {
	for stem := range strings.FieldsSeq(stems) {
		if strings.HasPrefix(term, stem) {
			return true
		}
	}
	return false
}

// Digits is a set of characters for functions such as strings.Trim.
const Digits = "0123456789"

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// HasDigit knows the digits of every script.
func HasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// DigitRuns returns 1, 03 and 2025 for "1.03.2025".
func DigitRuns(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !isDigit(r) })
}
