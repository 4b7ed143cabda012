package garage

import (
	"context"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/words"
)

// ManualSearch is the manuals of one model.
type ManualSearch struct {
	Model        string
	All, Matches []models.Manual
	// Partial says that hosted QAuto has more manuals than this backend lists.
	Partial bool
}

// FindManuals searches the manuals of a car in the garage, or of a model in the catalog, which needs no account.
func (g *Garage) FindManuals(
	ctx context.Context, caller models.Caller, car string, model catalog.Query, query string,
) (ManualSearch, error) {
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
	search.Matches = lists.Filter(search.All,
		func(manual models.Manual) bool { return words.IsVague(query) || words.Mentions(manual.Title, query) })
	return search, nil
}

func (g *Garage) manualSubject(
	ctx context.Context, caller models.Caller, car string, model catalog.Query,
) (models.Car, error) {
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
