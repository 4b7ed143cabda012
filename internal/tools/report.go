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
	Description: "Work out consumption, spend, price and cost per distance, by car and period, with charts. " +
		"Use it for fuel use, trends, which car or station is cheaper, or a trip's cost.",
	Toolset: models.FuelTools,
	Effect:  toolkit.Reads,
	Options: toolkit.Options{App: models.PageApp},
})

// reportArgs are those of both reports.
type reportArgs struct {
	carFilter
	dates
	Detail models.Detail `json:"detail,omitempty" jsonschema:"For programs: no size limit."`
}

type getFuelReportArgs struct {
	reportArgs
	GroupBy      models.FuelGrouping `json:"groupBy,omitempty" mistaken:"period" jsonschema:"Default: month, or year past 24; station compares prices."`
	TripDistance models.TripDistance `json:"tripDistance,omitempty" mistaken:"distance,trip" jsonschema:"Price a trip this long, in the account's unit."`
}

func (h handlers) getFuelReport(
	ctx context.Context, caller models.Caller, args getFuelReportArgs,
) (*toolkit.Result[models.FuelReport], error) {
	options := models.ReportOptions{
		Dates: models.DateRange(args.dates), GroupBy: models.Grouping(args.GroupBy), TripDistance: args.TripDistance,
	}
	report, err := h.garage.FuelReport(ctx, caller, args.Car, options)
	if err != nil {
		return nil, err
	}
	if args.Detail == models.ExactDetail {
		report.FuelReport = report.Exact
	}
	data, summary := wording.FuelReport(report)
	result := toolkit.OK(data, "%s", summary).Tell(report.Facts()...)
	return fitted(result, args.Detail, (*models.FuelReport).Shorten), nil
}

var _ = declare(handlers.getCostReport, toolkit.Spec{
	Name:  "get_cost_report",
	Title: "Cost report",
	Description: "Work out what each car costs all in, per distance, by category and period, with charts. " +
		"Use it for which is cheaper to keep, or what a sold car cost to own.",
	Toolset: models.LogbookTools,
	Effect:  toolkit.Reads,
	Options: toolkit.Options{App: models.PageApp},
})

type getCostReportArgs struct {
	reportArgs
	GroupBy models.Grouping `json:"groupBy,omitempty" mistaken:"period" jsonschema:"Default: month, or year past 24."`
}

func (h handlers) getCostReport(
	ctx context.Context, caller models.Caller, args getCostReportArgs,
) (*toolkit.Result[models.CostReport], error) {
	options := models.ReportOptions{Dates: models.DateRange(args.dates), GroupBy: args.GroupBy}
	report, err := h.upkeep.CostReport(ctx, caller, args.Car, options)
	if err != nil {
		return nil, err
	}
	if args.Detail == models.ExactDetail {
		report.CostReport = report.Exact
	}
	data, summary := wording.CostReport(report)
	result := toolkit.OK(data, "%s", summary).Tell(report.Facts()...)
	return fitted(result, args.Detail, (*models.CostReport).Shorten), nil
}

// fitted shortens a report step by step, until a host takes it.
func fitted[T any](result *toolkit.Result[T], detail models.Detail, shorten func(*T) bool) *toolkit.Result[T] {
	const (
		advice = " The report is too long, so the cars' periods and tanks are left out, and other lists if need be. " +
			"To get them, ask for one car, or for fewer dates with from and to."
		// roomLeft is for the account's name and for notes on the arguments.
		roomLeft = 1000
	)
	if detail != "" || fits(result, models.MaxReportBytes-roomLeft) {
		return result
	}
	result.Message += advice
	for shorten(&result.Data) && !fits(result, models.MaxReportBytes-roomLeft) {
		continue
	}
	return result
}

func fits(result any, bytes int) bool {
	text, err := toolkit.JSON(result)
	return err != nil || len(text) <= bytes
}
