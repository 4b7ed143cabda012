package api

import (
	"cmp"
	"errors"
	"net/http"

	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

func getChange(r *request) (any, error) {
	key, err := r.changeKey()
	if err != nil {
		return nil, err
	}
	if key == models.LatestChange {
		key = ""
	}
	kept, err := r.book.Changes(r.Context(), key)
	if err != nil {
		return nil, err
	}
	changes, err := r.describe(kept)
	if err != nil {
		return nil, err
	}
	return models.ChangeHistory{Change: changes[0], Earlier: changes[1:]}, nil
}

func undoChange(r *request) (any, error) {
	key, err := r.changeKey()
	if err != nil {
		return nil, err
	}
	err = r.book.Undo(r.Context(), key)
	blocked, isBlocked := errors.AsType[ledger.Blocked](err)
	if !isBlocked {
		return nil, err
	}
	later, err := r.describe(blocked.By)
	if err != nil {
		return nil, err
	}
	return nil, refuse(http.StatusConflict, "Later changes are in the way: %s", wording.Obstacles(later))
}

// changeKey returns the {id} of the path, if a change can have it.
func (r *request) changeKey() (string, error) {
	key := r.PathValue("id")
	if !changeHeader.MatchString(key + " tool") {
		return "", ledger.ErrNoChange
	}
	return key, nil
}

// describe sums changes up in words.
func (r *request) describe(kept []ledger.Change) ([]models.Change, error) {
	cars, err := r.book.ListCars(r.Context())
	if err != nil {
		return nil, err
	}
	makers, err := r.book.Makers(r.Context(), kept)
	if err != nil {
		return nil, err
	}
	account, err := r.book.Account(r.Context())
	changes := make([]models.Change, len(kept))
	for i, change := range kept {
		changes[i] = models.Change{
			ID: change.Key, Tool: change.Tool, MadeAt: models.TimestampOf(change.MadeAt), Undone: change.Undone,
			Records: wording.Edits(change.Edits, cars, cmp.Or(change.Before.Settings.Currency, account.Currency)),
		}
		if name, shared := makers[change.By]; shared {
			changes[i].By = cmp.Or(name, wording.DeletedAccount)
		}
	}
	return changes, err
}
