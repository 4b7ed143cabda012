package transfer

import (
	"context"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/page"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
)

// exportHistory returns one car's history for a buyer.
func (t *Transfer) exportHistory(
	ctx context.Context, caller models.Caller, request ExportRequest,
) (export Export, content []byte, err error) {
	history, err := t.readHistory(ctx, caller, request)
	if err != nil {
		return export, nil, err
	}
	content, err = history.HTML()
	return Export{Rows: len(history.Readings.Shown), Costs: len(history.Work), HistoryOf: history.Car}, content, err
}

// readHistory picks what a stranger may see. The nickname stays out, and so does every trace of a cost that is no work.
func (t *Transfer) readHistory(ctx context.Context, caller models.Caller, request ExportRequest) (page.History, error) {
	log, err := t.garage.Log(ctx, caller, request.Car, request.Dates)
	if err != nil {
		return page.History{}, err
	}
	car, err := garage.FindCar(log.Cars, request.Car)
	if err != nil {
		return page.History{}, err
	}
	api, err := t.sessions.API(ctx, caller)
	if err != nil {
		return page.History{}, err
	}
	costs, err := qauto.List[models.Cost](ctx, api, car)
	if err != nil {
		return page.History{}, err
	}
	slices.SortFunc(costs, models.ByDay)

	var moments []models.Moment
	for _, fill := range lists.Filter(log.Expenses, func(fill models.Expense) bool { return fill.CarID == car.ID }) {
		moments = append(moments, fill.Moment())
	}
	var work []page.Work
	for _, cost := range costs {
		if cost.Category.IsWork() && !cost.IsRefund() && request.Dates.Contains(cost.Date) {
			moments = append(moments, cost.Moment())
			work = append(work, page.Work{
				Moment: cost.Moment(), Title: cost.Name(), Jobs: cost.Jobs.String(), Place: cost.Place,
			})
		}
	}
	return page.History{
		Car: car.Name(), Year: car.Year, Plate: car.Plate, VIN: car.VIN, Fuel: car.Fuel, Mileage: car.Mileage,
		Unit: log.DistanceUnits, Today: t.garage.Rules(api, log.Settings, false).Today.Date,
		Dates: request.Dates, Readings: page.ReadingsOf(moments), Work: work,
	}, nil
}
