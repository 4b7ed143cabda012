package logfile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	// maxCellBytes holds the longest name of a car. Only notes are longer.
	maxCellBytes = 512
	// maxNoteBytes is more than the longest note that can be stored, in any script.
	maxNoteBytes = 8 << 10
)

func clip(text string) string { return text[:min(len(text), maxCellBytes)] }

// fold removes the differences that carry no meaning: letter case, kinds of space and apostrophe, invisible marks.
func fold(text string) string {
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
	}, norm.NFKC.String(clip(text))))
}

// splitWords cuts text into folded words. A slash and a currency sign are words; "100km" is two, but "m3" is one.
func splitWords(text string) []string {
	if text == "" {
		return nil
	}
	var spaced strings.Builder
	afterDigit := false
	for _, r := range fold(text) {
		switch {
		case r == '\'' || r == '`':
		case r == '/' || unicode.Is(unicode.Sc, r):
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
	all := strings.Fields(spaced.String())
	for i, word := range all {
		if strings.ContainsFunc(word, isCyrillic) {
			all[i] = cyrillicLookalikes.Replace(word)
		}
	}
	return all
}

func isCyrillic(r rune) bool { return unicode.Is(unicode.Cyrillic, r) }

// cyrillicLookalikes replaces Latin letters by Cyrillic ones that look the same. People type i when they have no Ukrainian keyboard.
var cyrillicLookalikes = strings.NewReplacer("a", "а", "c", "с", "e", "е", "i", "і", "o", "о", "p", "р", "x", "х", "y", "у")

// isOneOf reports whether word is in a list that is separated by spaces.
// Unlike models.IsOneOf it takes a folded word, which lets it be quick: it runs for every cell.
func isOneOf(word, list string) bool {
	if word == "" || !strings.Contains(list, word) {
		return false
	}
	for listed := range strings.SplitSeq(list, " ") {
		if listed == word {
			return true
		}
	}
	return false
}

// startsWithOneOf reports whether word starts with a stem in a list that is separated by spaces.
func startsWithOneOf(word, stems string) bool {
	for stem := range strings.FieldsSeq(stems) {
		if strings.HasPrefix(word, stem) {
			return true
		}
	}
	return false
}

const digits = "0123456789"

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

func digitRuns(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !isDigit(r) })
}

func firstWord(text string) string {
	if all := splitWords(text); len(all) > 0 {
		return all[0]
	}
	return ""
}

// lazyRegexp compiles a pattern when it is first used, so that the server starts sooner.
func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// quote shows the start of a cell in a message.
func quote(text string) string { return fmt.Sprintf("%.30q", text) }

// meaning is a value with the words that name it, and the stems of more such words.
type meaning[T any] struct {
	value        T
	words, stems string
}

// firstMeaning returns the first value that a word of the text names.
func firstMeaning[T any](meanings []meaning[T], text string) (value T) {
	all := splitWords(text)
	for _, m := range meanings {
		if slices.ContainsFunc(all, func(word string) bool { return isOneOf(word, m.words) || startsWithOneOf(word, m.stems) }) {
			return m.value
		}
	}
	return value
}

// joinTexts leaves out a text that the other holds.
func joinTexts(first, second string) string {
	switch {
	case strings.Contains(first, second):
		return first
	case strings.Contains(second, first):
		return second
	}
	return first + ", " + second
}
