package tools

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
)

var _ = declare(handlers.getOverview, toolkit.Spec{
	Name:  "get_overview",
	Title: "What needs attention",
	Description: "Tell what the user should know about their cars: what is due, to-dos, faults in the log, " +
		"rising consumption, and main figures.",
	Toolset: models.LogbookTools,
	Effect:  toolkit.Reads,
	Options: toolkit.Options{App: models.PageApp},
})

func (h handlers) getOverview(
	ctx context.Context, caller models.Caller, args carFilter,
) (*toolkit.Result[models.Overview], error) {
	overview, err := h.upkeep.Overview(ctx, caller, args.Car)
	if err != nil {
		return nil, err
	}
	data, summary := wording.Overview(overview)
	result := toolkit.OK(data, "%s", summary).Tell(overview.Facts()...)

	// roomLeft is for the account's name and the advice. Each car past the third gets room of its own.
	const roomLeft, roomForACar = 400, 500
	room := models.MaxOverviewBytes - roomLeft + roomForACar*max(0, len(data.Cars)-3)
	const longestList = 40 // no more than these could fit, and a reply is slow to measure
	for (len(result.Data.Attention) > longestList || !fits(result, room)) && result.Data.Shorten() {
		continue
	}
	if result.Data.More > 0 {
		result.Advise("get_reminders", "Not all are listed: ask for one car, or call get_reminders.")
	}
	return result, nil
}
