package models

import (
	"math"
	"strconv"
)

// Limits that are not the range of one value.
const (
	MaxCars                   = 25
	MaxFailedSignInsPerMinute = 30
	MaxRequestBytes           = 1 << 20
	MaxBatchBytes             = 16 << 20
	MaxReplyBytes             = 16 << 20
	MaxImportBytes            = 10 << 20
	MaxUnpackedImportBytes    = 100 << 20
	MaxImportRows             = 100_000
)

// A named type states its limit through one of these interfaces.
// Tool schemas, services and the local API all read it there, so it is written once.
type (
	// Ranged is a number with a least and a greatest value.
	Ranged interface{ Range() Range }
	// Sized is text with a least and a greatest number of characters.
	Sized interface{ Length() Range }
	// Enumerated is one of a few words.
	Enumerated interface{ Choices() []string }
	// Synonymous is an Enumerated that also understands other words. It maps a choice to its words, separated by spaces.
	Synonymous interface{ Synonyms() map[string]string }
)

// Range includes both of its ends.
type Range struct{ Min, Max float64 }

// AtLeast returns a Range with no upper end.
func AtLeast(least float64) Range { return Range{least, math.Inf(1)} }

// Contains reports whether value lies in the range.
func (r Range) Contains(value float64) bool { return r.Min <= value && value <= r.Max }

// String reads "from 0 to 999999" or "at least 1".
func (r Range) String() string {
	if math.IsInf(r.Max, 1) {
		return "at least " + FormatNumber(r.Min)
	}
	return "from " + FormatNumber(r.Min) + " to " + FormatNumber(r.Max)
}

// InRange reports whether a number lies in the range of its own type.
func InRange[T interface {
	~int | ~int64 | ~float64
	Ranged
}](value T) bool {
	return value.Range().Contains(float64(value))
}

// FormatNumber writes a number in full, without an exponent or trailing zeros.
func FormatNumber[T ~float64](value T) string {
	return strconv.FormatFloat(float64(value), 'f', -1, 64)
}

func names[T ~string](values ...T) []string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = string(value)
	}
	return words
}

// MaxTextLength is the most characters of a text argument whose type states no length of its own.
const MaxTextLength = 200

// The kinds of text that an argument's usual rules do not fit.
type (
	// Password keeps its spaces.
	Password string
	// Document is the content of a file. It keeps its spaces, and its reader limits its size.
	Document string
	// JSONText is a Document that may also come as a JSON value.
	JSONText string
	// Path names a file on the server's machine, so it exists only on stdio.
	Path string
	// Handle stands for a session on a shared server, so it exists only over HTTP.
	Handle string
)

// Length leaves room for deep folders.
func (Path) Length() Range { return Range{0, 1000} }

// Length leaves room for a sealed sid and the longest email.
func (Handle) Length() Range { return Range{0, 1000} }
