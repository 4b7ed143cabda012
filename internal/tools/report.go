package tools

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
)

var _ = declare(handlers.getFuelReport, toolkit.Spec{
	Name:  "get_fuel_report",
	Title: "Fuel report",
	Description: "Work out consumption with its margin, spend, price per litre and cost per distance, " +
		"for each car and period, with charts. " +
		"Use it for any question on fuel use, trends, which car uses less, or what a trip will cost.",
	Toolset: models.FuelTools,
	Effect:  toolkit.Reads,
	Options: toolkit.Options{App: models.FuelReportApp},
})

// reportArgs are those of both reports.
type reportArgs struct {
	carFilter
	dates
	GroupBy models.Grouping `json:"groupBy,omitempty" mistaken:"period" jsonschema:"Default: month, or year past 24 periods."`
}

func (args reportArgs) options() models.ReportOptions {
	return models.ReportOptions{Dates: models.DateRange(args.dates), GroupBy: args.GroupBy}
}

type getFuelReportArgs struct {
	reportArgs
	TripDistance models.TripDistance `json:"tripDistance,omitempty" mistaken:"distance,trip" jsonschema:"Also give the fuel cost of a trip this long, in the account's unit."`
}

func (h handlers) getFuelReport(
	ctx context.Context, caller models.Caller, args getFuelReportArgs,
) (*toolkit.Result[models.FuelReport], error) {
	options := args.options()
	options.TripDistance = args.TripDistance
	report, err := h.garage.FuelReport(ctx, caller, args.Car, options)
	if err != nil {
		return nil, err
	}
	data, summary := wording.FuelReport(report)
	return toolkit.OK(data, "%s", summary), nil
}

var _ = declare(handlers.getCostReport, toolkit.Spec{
	Name:  "get_cost_report",
	Title: "Cost report",
	Description: "Work out what each car costs all in, per distance, by category and period, with charts. " +
		"It tells which is cheaper to keep.",
	Toolset: models.LogbookTools,
	Effect:  toolkit.Reads,
	Options: toolkit.Options{App: models.FuelReportApp},
})

func (h handlers) getCostReport(
	ctx context.Context, caller models.Caller, args reportArgs,
) (*toolkit.Result[models.CostReport], error) {
	report, err := h.upkeep.CostReport(ctx, caller, args.Car, args.options())
	if err != nil {
		return nil, err
	}
	data, summary := wording.CostReport(report)
	return toolkit.OK(data, "%s", summary), nil
}
