package garage

import (
	"slices"
	"strings"

	"qauto-mcp/internal/services/catalog"
)

// Mentions reports whether a text has every word of a query that matters.
func Mentions(text, query string) bool {
	stopWords := []string{"a", "the", "for", "of", "to", "my", "how", "manual", "change", "replace", "replacement"}
	textWords, queryWords := splitWords(text), splitWords(query)
	for i, word := range queryWords {
		// The text may write two words of the query as one: "wind shield" finds "windshield".
		found := hasWord(textWords, word) ||
			i > 0 && hasWord(textWords, queryWords[i-1]+word) ||
			i+1 < len(queryWords) && hasWord(textWords, word+queryWords[i+1])
		if !found && !slices.Contains(stopWords, singular(word)) {
			return false
		}
	}
	return true
}

// hasWord reports whether a word is one of words, the beginning of one, or several of them written together.
func hasWord(words []string, word string) bool {
	const minPrefix = 4 // a shorter beginning is often another word: "air" and "airbag"
	word = singular(word)
	for start := range words {
		if len(word) >= minPrefix && strings.HasPrefix(words[start], word) {
			return true
		}
		for end, joined := start, ""; end < len(words) && len(joined) <= len(word); end++ {
			if joined += words[end]; singular(joined) == word {
				return true
			}
		}
	}
	return false
}

func splitWords(text string) []string {
	return catalog.Words(wordBreaks.Replace(text))
}

var wordBreaks = strings.NewReplacer("-", " ", "/", " ", ",", " ", ";", " ", ":", " ", "+", " ", "(", " ")

func singular(word string) string { return strings.TrimSuffix(word, "s") }
