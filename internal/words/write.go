package words

import (
	"fmt"
	"slices"
	"strings"
)

// Shorten cuts text to a number of characters, and marks the cut.
func Shorten(text string, characters int) string {
	for offset := range text {
		if characters == 0 {
			return text[:offset] + "…"
		}
		characters--
	}
	return text
}

// Count writes a number with its noun: "1 fill", "2 fills".
func Count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", number, noun)
}

// List writes items one after another, with commas.
func List[T any](items []T, write func(T) string) string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = write(item)
	}
	return strings.Join(written, ", ")
}

// JoinWithAnd writes "a, b and c".
func JoinWithAnd(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// Join joins the parts that are not empty.
func Join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}

// Sentences joins the sentences that are not empty.
func Sentences(sentences ...string) string { return Join(" ", sentences...) }
