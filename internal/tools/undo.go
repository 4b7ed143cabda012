package tools

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
)

const statusUndone toolkit.Status = "undone"

var _ = declare(handlers.undo, toolkit.Spec{
	Name:  "undo",
	Title: "Take back a change",
	Description: "Take back one change of the last 30 days, even an import or a deleted car. " +
		"Give the changeId of its reply, with apply. With no arguments it lists the latest.",
	Toolset: models.LogbookTools,
	Effect:  toolkit.Changes,
	Options: toolkit.Options{Statuses: []toolkit.Status{statusPreview, statusUndone}},
})

type undoArgs struct {
	ChangeID string `json:"changeId,omitempty" mistaken:"id,change" jsonschema:"The change; an undo's own id redoes it."`
	Apply    bool   `json:"apply,omitempty" mistaken:"confirm" jsonschema:"Do it; otherwise only show it."`
}

func (h handlers) undo(
	ctx context.Context, caller models.Caller, args undoArgs,
) (*toolkit.Result[models.ChangeHistory], error) {
	if !args.Apply {
		return h.previewUndo(ctx, caller, args.ChangeID)
	}
	// Such an argument, as in expenseId=7 or steps=2, asks for more or less than the one change.
	if unknown := toolkit.UnknownArguments(ctx); len(unknown) > 0 {
		return nil, unknown[0].Refuse("Nothing was undone: this tool has no argument %q. "+
			"It takes back one whole change, by its changeId; leave out apply to list them.", unknown[0].Name)
	}
	change, err := h.garage.Undo(ctx, caller, args.ChangeID)
	if err != nil {
		return nil, err
	}
	message := "Took back the change that %s."
	if change.Undone {
		message = "Nothing was changed: the change that %s was already taken back."
	} else if change.Tool == "undo" {
		message = "Put things back as they were before the undo that %s."
	}
	change.Undone = true
	data := models.ChangeHistory{Change: change, Earlier: []models.Change{}}
	return toolkit.OK(data, message, wording.Change(change)).As(statusUndone), nil
}

func (h handlers) previewUndo(
	ctx context.Context, caller models.Caller, id string,
) (*toolkit.Result[models.ChangeHistory], error) {
	history, err := h.garage.Change(ctx, caller, id)
	if err != nil {
		return nil, err
	}
	which, next := "This change", "To take it back, set changeId to "+history.ID+", and apply."
	if id == "" {
		which = "The latest change"
	}
	if history.Undone {
		next = "It was already taken back."
	}
	result := toolkit.OK(history, "%s, by %s, %s. %s", which, wording.Maker(history.Change),
		wording.Change(history.Change), next)
	return result.As(statusPreview), nil
}

// undoAdvice is empty where a change cannot be taken back.
func undoAdvice(caller models.Caller) string {
	if caller.Receipt.Stored.Load() {
		return "To bring it back, call undo with this reply's changeId."
	}
	return ""
}
