package garage

import (
	"context"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
)

// Manual is a repair manual.
type Manual struct {
	Title string `json:"title" jsonschema:"The job and the model."`
	URL   string `json:"url" jsonschema:"Link to the PDF."`
}

// ManualSearch is the manuals of one model.
type ManualSearch struct {
	Model        string
	All, Matches []Manual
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
			api = signedIn // that hosted QAuto shows manuals to guests is only inferred
		}
		instructions, err := api.Instructions(ctx, subject.CarBrandID, subject.CarModelID)
		if err != nil {
			return search, err
		}
		for _, instruction := range instructions {
			search.All = append(search.All, Manual{Title: instruction.Description, URL: api.InstructionURL(subject.Brand, subject.Model, instruction)})
		}
		search.Partial = api.IsLocalGarage()
	}
	search.Matches = lists.Filter(search.All, func(manual Manual) bool { return mentions(manual.Title, query) })
	return search, nil
}

func (g *Garage) manualSubject(ctx context.Context, caller models.Caller, car string, model catalog.Query) (models.Car, error) {
	if model == (catalog.Query{}) {
		api, err := g.sessions.API(ctx, caller)
		if err != nil {
			return models.Car{}, err
		}
		return oneCar(ctx, api, car)
	}
	if car != "" {
		return models.Car{}, errCarAndModel
	}
	entry, err := g.catalog.Find(model)
	return carOf(entry), err
}

// mentions reports whether a title has every word of a query that matters, in the singular or the plural.
func mentions(title, query string) bool {
	filler := []string{"a", "the", "for", "of", "to", "my", "how", "manual", "change", "replace", "replacement"}
	title = catalog.Fold(title)
	return !slices.ContainsFunc(catalog.Words(query), func(word string) bool {
		word = strings.TrimSuffix(word, "s")
		return !slices.Contains(filler, word) && !strings.Contains(title, word)
	})
}
