package garage

import (
	"context"
	"net/http"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
)

// Undo returns the account's latest change and, with apply, takes it back.
func (g *Garage) Undo(ctx context.Context, caller models.Caller, apply bool) (models.Change, error) {
	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (models.Change, error) {
		if err := api.CheckLogbook("changes to undo"); err != nil {
			return models.Change{}, err
		}
		change, err := api.LatestChange(ctx)
		if models.HasCode(err, models.NotFound) {
			return change, models.Errorf(models.NotFound,
				"There is nothing to undo. Changes that were made with these tools are kept for %d days.", models.UndoDays)
		}
		if err != nil || !apply {
			return change, err
		}
		if err = api.Undo(ctx, change); models.AsError(err).StatusCode == http.StatusConflict {
			return change, logbook.ChangedSince{Change: change}
		}
		return change, err
	})
}
