package prompts

import (
	"context"
	_ "embed"
	"slices"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/toolkit"
)

//go:embed review_fuel.md
var reviewFuelText string

func (w writers) reviewFuel() toolkit.Prompt {
	return toolkit.Prompt{
		Name:        "review_fuel",
		Title:       "Review fuel use",
		Description: "What your cars use and cost, whether that is changing, and what looks wrong in the log.",
		Toolset:     toolkit.Fuel,
		Arguments: []toolkit.PromptArgument{
			{Name: "car", Title: "Car", Description: "A car's name or id. All cars if left empty.", Complete: w.completeCar},
		},
		Write: w.writeReviewFuel,
	}
}

func (w writers) writeReviewFuel(ctx context.Context, caller models.Caller, arguments map[string]string) (string, error) {
	report, summary, err := w.garage.FuelReport(ctx, caller, arguments["car"], models.ReportOptions{})
	if err != nil {
		return "", err
	}
	start := opening("Review my fuel use.")
	if report.Total.Fills == 0 {
		return start + "No fills are logged yet. Say that, and that a consumption figure needs two fills with odometer readings.\n", nil
	}
	line, err := jsonLines(struct {
		Summary string            `json:"summary"`
		Report  models.FuelReport `json:"report"`
	}{summary, report})
	return start + fillIn(reviewFuelText, map[string]string{"report": line}), err
}

// completeCar offers an id where a name would be ambiguous. A caller who cannot be served gets no suggestions.
func (w writers) completeCar(ctx context.Context, caller models.Caller, _ string) (choices []string) {
	cars, _ := w.garage.Cars(ctx, caller)
	for _, car := range cars {
		choice := car.Name()
		if slices.ContainsFunc(cars, func(other models.Car) bool { return other.ID != car.ID && other.Name() == choice }) {
			choice = car.ID.String()
		}
		choices = append(choices, choice)
	}
	return choices
}
