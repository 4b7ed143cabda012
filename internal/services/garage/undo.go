package garage

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
)

// Change returns a change with the ones before it. An empty id means the latest.
func (g *Garage) Change(ctx context.Context, caller models.Caller, id string) (models.ChangeHistory, error) {
	api, err := g.sessions.API(ctx, caller)
	if err != nil {
		return models.ChangeHistory{}, err
	}
	return readChange(ctx, api, cmp.Or(id, models.LatestChange))
}

// Undo takes back the change with this id, and no other. It returns the change as it was found, so one that is Undone
// had been taken back before.
func (g *Garage) Undo(ctx context.Context, caller models.Caller, id string) (models.Change, error) {
	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (models.Change, error) {
		history, err := readChange(ctx, api, cmp.Or(id, models.LatestChange))
		switch {
		case err != nil || history.Undone && strings.EqualFold(history.ID, id):
			return history.Change, err
		case !strings.EqualFold(history.ID, id): // another chat may have made the latest change
			return history.Change, logbook.WhichChange{Latest: append([]models.Change{history.Change}, history.Earlier...)}
		}
		err = api.Undo(ctx, history.ID)
		if refusal := models.AsError(err); refusal.StatusCode == http.StatusConflict {
			err = models.Errorf(models.Refused, "Nothing was undone. %s.", refusal.Said)
		}
		return history.Change, err
	})
}

func readChange(ctx context.Context, api *qauto.Client, id string) (models.ChangeHistory, error) {
	if err := api.CheckLogbook("changes to undo"); err != nil {
		return models.ChangeHistory{}, err
	}
	history, err := api.Change(ctx, id)
	switch {
	case models.AsError(err).StatusCode != http.StatusNotFound:
		return history, err
	case id == models.LatestChange:
		return history, models.Errorf(models.NotFound,
			"There is nothing to undo. Changes that were made with these tools are kept for %d days.", models.UndoDays)
	}
	return history, models.Errorf(models.NotFound, "This account has no change %.40q, or it is too old to undo. "+
		"Leave out changeId and apply to list the latest changes.", id)
}
