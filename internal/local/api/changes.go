package api

import (
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

func getLatestChange(r *request) (any, error) {
	change, err := r.book.LatestChange(r.Context())
	if err != nil {
		return nil, err
	}
	cars, err := r.book.ListCars(r.Context())
	if err != nil {
		return nil, err
	}
	account, err := r.book.Account(r.Context())
	records := wording.Edits(change.Edits, cars, account.Currency)
	return models.Change{
		ID: change.Key, Tool: change.Tool, MadeAt: models.TimestampOf(change.MadeAt), Records: records,
	}, err
}

func undoChange(r *request) (any, error) { return nil, r.book.Undo(r.Context(), r.PathValue("id")) }
