package prompts

import (
	"context"
	"slices"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
)

var _ = declare(handlers.reviewFuel, toolkit.PromptSpec{
	Name:        "review_fuel",
	Title:       "Review fuel use",
	Description: "What your cars use and cost, whether that is changing, and what looks wrong in the log.",
	Toolset:     models.FuelTools,
}, toolkit.Suggest("car", handlers.completeCar))

type reviewFuelArgs struct {
	Car string `json:"car,omitempty" title:"Car" jsonschema:"A car's name or id. All cars if left empty."`
}

func (h handlers) reviewFuel(ctx context.Context, caller models.Caller, args reviewFuelArgs) (string, error) {
	report, err := h.garage.FuelReport(ctx, caller, args.Car, models.ReportOptions{})
	if err != nil {
		return "", err
	}
	data, summary := wording.FuelReport(report)
	return render("review_fuel.md", struct {
		Summary string            `json:"summary"`
		Report  models.FuelReport `json:"report"`
	}{summary, data})
}

// completeCar offers an id where a name would be ambiguous. A caller who cannot be served gets no suggestions.
func (h handlers) completeCar(ctx context.Context, caller models.Caller, _ string) (choices []string) {
	cars, _ := h.garage.Cars(ctx, caller)
	for _, car := range cars {
		choice := car.Name()
		if slices.ContainsFunc(cars, func(other models.Car) bool { return other.ID != car.ID && other.Name() == choice }) {
			choice = car.ID.String()
		}
		choices = append(choices, choice)
	}
	return choices
}
