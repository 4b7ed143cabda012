package garage

import (
	"context"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
)

// ManualSearch is the manuals of one model.
type ManualSearch struct {
	Model        string
	All, Matches []models.Manual
	// Partial says that hosted QAuto has more manuals than this backend lists.
	Partial bool
}

// FindManuals searches the manuals of a car in the garage, or of a model in the catalog, which needs no account.
func (g *Garage) FindManuals(ctx context.Context, caller models.Caller, car string, model catalog.Query, query string) (ManualSearch, error) {
	subject, err := g.manualSubject(ctx, caller, car, model)
	if err != nil {
		return ManualSearch{}, err
	}
	search := ManualSearch{Model: subject.Name()}
	if !subject.Custom() {
		api := g.sessions.Guest()
		if signedIn, err := g.sessions.API(ctx, caller); err == nil {
			api = signedIn // it is not certain that hosted QAuto shows manuals to guests
		}
		if search.All, search.Partial, err = api.Manuals(ctx, subject); err != nil {
			return search, err
		}
	}
	search.Matches = lists.Filter(search.All, func(manual models.Manual) bool { return mentions(manual.Title, query) })
	return search, nil
}

func (g *Garage) manualSubject(ctx context.Context, caller models.Caller, car string, model catalog.Query) (models.Car, error) {
	if model == (catalog.Query{}) {
		api, err := g.sessions.API(ctx, caller)
		if err != nil {
			return models.Car{}, err
		}
		return readCar(ctx, api, car)
	}
	if car != "" {
		return models.Car{}, ErrCarAndModel
	}
	entry, err := g.catalog.Find(model)
	return entry.Car(), err
}

// mentions reports whether a title has every word of a query that matters.
func mentions(title, query string) bool {
	stopWords := []string{"a", "the", "for", "of", "to", "my", "how", "manual", "change", "replace", "replacement"}
	titleWords, queryWords := splitWords(title), splitWords(query)
	for i, word := range queryWords {
		// The title may write two words of the query as one: "wind shield" finds "windshield".
		found := hasWord(titleWords, word) ||
			i > 0 && hasWord(titleWords, queryWords[i-1]+word) ||
			i+1 < len(queryWords) && hasWord(titleWords, word+queryWords[i+1])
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
		for end := start + 1; end <= len(words); end++ {
			if singular(strings.Join(words[start:end], "")) == word {
				return true
			}
		}
	}
	return false
}

func splitWords(text string) []string {
	return catalog.Words(strings.NewReplacer("-", " ", "/", " ", ",", " ").Replace(text))
}

func singular(word string) string { return strings.TrimSuffix(word, "s") }
