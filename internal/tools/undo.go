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
	Title: "Take back the latest change",
	Description: "Take back the latest change, a whole import or a deleted car too. " +
		"Each repeat goes further back, for 30 days.",
	Toolset: models.LogbookTools,
	Effect:  toolkit.DoesAnything,
	Options: toolkit.Options{Statuses: []toolkit.Status{statusPreview, statusUndone}},
})

type undoArgs struct {
	Apply bool `json:"apply,omitempty" mistaken:"confirm" jsonschema:"Do it; otherwise only show it."`
}

func (h handlers) undo(
	ctx context.Context, caller models.Caller, args undoArgs,
) (*toolkit.Result[models.Change], error) {
	// Such an argument, as in expenseId=7 or steps=2, asks for another change than the one that would be taken back.
	if unknown := toolkit.UnknownArguments(ctx); args.Apply && len(unknown) > 0 {
		return nil, unknown[0].Refuse(
			"Nothing was undone: this tool has no argument %q. "+
				"It takes back only the latest change; leave out apply to see which that is.",
			unknown[0].Name,
		)
	}
	change, err := h.garage.Undo(ctx, caller, args.Apply)
	if err != nil {
		return nil, err
	}
	if args.Apply {
		result := toolkit.OK(change, "Took back the change of %s, which had %s.", change.MadeAt.Date(),
			wording.Change(change))
		return result.As(statusUndone), nil
	}
	result := toolkit.OK(change, "The latest change, of %s, %s. To take it back, set apply.", change.MadeAt.Date(),
		wording.Change(change))
	return result.As(statusPreview), nil
}

// undoAdvice is empty where a change cannot be taken back.
func (h handlers) undoAdvice() string {
	if h.keepsLogbook() {
		return "To bring it back, call undo."
	}
	return ""
}
