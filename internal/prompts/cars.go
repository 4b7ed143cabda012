package prompts

import (
	"context"
	_ "embed"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/toolkit"
)

//go:embed analyze_cars.md
var analyzeCarsText string

func (w writers) analyzeCars() toolkit.Prompt {
	return toolkit.Prompt{
		Name:        "analyze_cars",
		Title:       "Analyze cars",
		Description: "A table of your cars, highest mileage first, each with a mileage status.",
		Toolset:     toolkit.Cars,
		Arguments: []toolkit.PromptArgument{
			{Name: "units", Title: "Units", Description: "km (the default) or miles.", Complete: toolkit.Choices("km", "miles")},
			{Name: "max_mileage", Title: "Maximum mileage", Description: "Leave out cars above this mileage, in those units.", Complete: toolkit.Choices("10000", "50000", "100000")},
		},
		Write: w.writeAnalyzeCars,
	}
}

// carRow is a car with its readings in the units asked for.
type carRow struct {
	models.Car
	Status string `json:"status"`
}

func (w writers) writeAnalyzeCars(ctx context.Context, caller models.Caller, arguments map[string]string) (string, error) {
	units, err := parseUnits(arguments["units"])
	if err != nil {
		return "", err
	}
	limit, err := parseMaxMileage(arguments["max_mileage"])
	if err != nil {
		return "", err
	}
	cars, err := w.garage.Cars(ctx, caller)
	if err != nil {
		return "", err
	}
	settings, err := w.garage.Settings(ctx, caller)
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
	count := fmt.Sprintf("Cars in the garage: %d.", len(cars))
	if limit != nil {
		count = fmt.Sprintf("%d of %d cars have a mileage of at most %d %s. Say so.", len(rows), len(cars), *limit, unit)
	}
	start := opening("Analyze my cars.") + count + "\n\n"
	if len(rows) == 0 {
		return start + "There are no cars to show. Say that, without a table.\n", nil
	}
	lines, err := jsonLines(rows...)
	return start + fillIn(analyzeCarsText, map[string]string{"cars": lines, "unit": unit}), err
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
	switch word := strings.ToLower(text); {
	case word == "" || slices.Contains(strings.Fields(models.KilometerWords), word):
		return models.Kilometers, nil
	case slices.Contains(strings.Fields(models.MileWords), word):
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
