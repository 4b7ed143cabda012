package models

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The checks of single fields. A record's Validate joins their results, and AsError shows the first failure.

type rangedNumber interface {
	~int | ~float64
	Ranged
}

func outOfRange[T rangedNumber](name string, value T) error {
	return Errorf(InvalidInput, "%s must be %s, not %s.", name, value.Range(), FormatNumber(float64(value)))
}

// checkNumber and checkChoice pass a value that was left out.
func checkNumber[T rangedNumber](name string, value T) error {
	if value != 0 && !InRange(value) {
		return outOfRange(name, value)
	}
	return nil
}

func checkChoice[T interface {
	~string
	Enumerated
}](name string, value T) error {
	if value != "" && !slices.Contains(value.Choices(), string(value)) {
		return Errorf(InvalidInput, "%s must be one of %s.", name, strings.Join(value.Choices(), ", "))
	}
	return nil
}

// checkLine refuses control characters, which a terminal would obey and PostgreSQL cannot always store.
func checkLine(name, text string) error {
	if utf8.RuneCountInString(text) > MaxTextLength || strings.ContainsFunc(text, unicode.IsControl) {
		return Errorf(InvalidInput, "%s must be one line of at most %d characters, with no control characters.",
			name, MaxTextLength)
	}
	return nil
}

func checkNote(note Note) error {
	isControl := func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }
	if !FitsLength(note) || strings.ContainsFunc(string(note), isControl) {
		return Errorf(InvalidInput, "note must be at most %.0f characters long, with no control characters.",
			note.Length().Max)
	}
	return nil
}
