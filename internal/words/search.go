package words

import (
	"slices"
	"strings"
)

// commonWords need not be in a text: "how to change the oil" finds "Engine oil".
var commonWords = []string{"a", "the", "for", "of", "to", "my", "how", "manual", "change", "replace", "replacement"}

// IsVague reports whether a query has only common words, or none.
func IsVague(query string) bool {
	return !slices.ContainsFunc(splitAtMarks(query), func(word string) bool { return !isCommon(word) })
}

// Mentions reports whether a text has every word of a query that matters. In a vague query they all matter.
func Mentions(text, query string) bool {
	textWords, queryWords, vague := splitAtMarks(text), splitAtMarks(query), IsVague(query)
	if len(queryWords) == 0 {
		return strings.Contains(text, query)
	}
	for i, word := range queryWords {
		// The text may write two words of the query as one: "wind shield" finds "windshield".
		found := hasWord(textWords, word) ||
			i > 0 && hasWord(textWords, queryWords[i-1]+word) ||
			i+1 < len(queryWords) && hasWord(textWords, word+queryWords[i+1])
		if !found && (vague || !isCommon(word)) {
			return false
		}
	}
	return true
}

func isCommon(word string) bool { return slices.Contains(commonWords, singular(word)) }

// hasWord reports whether a word is one of words, the beginning of one, or several of them written together.
func hasWord(words []string, word string) bool {
	const minPrefix = 4 // a shorter beginning is often another word: "air" and "airbag"
	word = singular(word)
	for start := range words {
		if len(word) >= minPrefix && strings.HasPrefix(words[start], word) {
			return true
		}
		for end, joined := start, ""; end < len(words) && len(joined) <= len(word); end++ {
			joined += words[end]
			if singular(joined) == word {
				return true
			}
		}
	}
	return false
}

var marks = strings.NewReplacer("-", " ", "/", " ", ",", " ", ";", " ", ":", " ", "+", " ", "(", " ")

func splitAtMarks(text string) []string { return Split(marks.Replace(text)) }

func singular(word string) string { return strings.TrimSuffix(word, "s") }
