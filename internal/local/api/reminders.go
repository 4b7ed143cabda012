package api

import (
	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/models"
)

// listReminders gives one page, which is long enough for all that an account can have.
func listReminders(r *request) (any, error) {
	query, err := r.query("carId")
	if err != nil {
		return nil, err
	}
	reminders, err := r.book.RunningReminders(r.Context(), models.ID(query["carId"]))
	return paged{items: reminders, total: len(reminders)}, err
}

func setReminder(r *request, body *body) (any, error) {
	sent := decode[models.NewReminder](body)
	if body.err != nil {
		return nil, body.err
	}
	return r.book.SetReminder(r.Context(), sent)
}

func deleteReminder(r *request) (any, error) {
	deleted, err := ledger.Reminders.Delete(r.Context(), r.book, r.id())
	return deleted.ReminderRule, err
}
