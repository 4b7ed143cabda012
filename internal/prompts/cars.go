package prompts

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/toolkit"
)

var _ = declare(handlers.analyzeCars, toolkit.PromptSpec{
	Name:        "analyze_cars",
	Title:       "Analyze cars",
	Description: "A table of your cars, highest mileage first, each with a mileage status.",
	Toolset:     models.CarTools,
}, toolkit.Suggest("units", handlers.completeUnits), toolkit.Suggest("max_mileage", handlers.completeMileage))

type analyzeCarsArgs struct {
	Units      string `json:"units,omitempty" title:"Units" jsonschema:"km (the default) or miles."`
	MaxMileage string `json:"max_mileage,omitempty" title:"Maximum mileage" jsonschema:"Leave out cars above this mileage, in those units."`
}

// carRow is a car with its readings in the units asked for.
type carRow struct {
	models.Car
	Status string `json:"status"`
}

func (h handlers) analyzeCars(ctx context.Context, caller models.Caller, args analyzeCarsArgs) (string, error) {
	units, err := parseUnits(args.Units)
	if err != nil {
		return "", err
	}
	limit, err := parseMaxMileage(args.MaxMileage)
	if err != nil {
		return "", err
	}
	cars, err := h.garage.Cars(ctx, caller)
	if err != nil {
		return "", err
	}
	settings, err := h.garage.Settings(ctx, caller)
	if err != nil {
		return "", err
	}

	var rows []carRow
	for _, car := range cars {
		if row := rowOf(car, settings.DistanceUnits, units); limit == nil || row.Mileage <= *limit {
			rows = append(rows, row)
		}
	}
	slices.SortStableFunc(rows, func(a, b carRow) int { return int(b.Mileage - a.Mileage) })

	unit := "km"
	if units == models.Miles {
		unit = "miles"
	}
	return render("analyze_cars.md", map[string]any{"Cars": rows, "Total": len(cars), "Limit": limit, "Unit": unit})
}

func rowOf(car models.Car, from, to models.DistanceUnits) carRow {
	row := carRow{Car: car, Status: "🟡"}
	switch km := float64(car.Mileage) * from.Km(); {
	case km < 10_000:
		row.Status = "🟢"
	case km > 50_000:
		row.Status = "🔴"
	}
	convert := func(reading models.Mileage) models.Mileage {
		return models.Mileage(math.Round(float64(reading) * from.Km() / to.Km()))
	}
	row.Mileage, row.InitialMileage = convert(car.Mileage), convert(car.InitialMileage)
	return row
}

func parseUnits(text string) (models.DistanceUnits, error) {
	switch {
	case text == "" || models.IsOneOf(text, models.KilometerWords):
		return models.Kilometers, nil
	case models.IsOneOf(text, models.MileWords):
		return models.Miles, nil
	}
	return "", models.Errorf(models.InvalidInput, "units must be km or miles, not %.40q.", text)
}

// parseMaxMileage returns nil for no limit.
func parseMaxMileage(text string) (*models.Mileage, error) {
	digits := strings.ReplaceAll(strings.Join(strings.Fields(text), ""), "_", "")
	if digits == "" {
		return nil, nil
	}
	limit, err := strconv.ParseUint(digits, 10, 63)
	if err != nil {
		return nil, models.Errorf(models.InvalidInput, "max_mileage must be a whole number such as 50000, not %.40q.", text)
	}
	return new(models.Mileage(limit)), nil
}

func (handlers) completeUnits(context.Context, models.Caller, string) []string {
	return []string{"km", "miles"}
}

func (handlers) completeMileage(context.Context, models.Caller, string) []string {
	return []string{"10000", "50000", "100000"}
}
