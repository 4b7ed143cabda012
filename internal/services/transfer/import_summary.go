package transfer

import (
	"fmt"
	"slices"
	"strconv"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/wording"
)

// maxProblems keeps the reply short when most of a file is refused.
const maxProblems = 20

func (p *importPlan) summary() models.ImportSummary {
	problems := append([]models.Problem{}, p.problems...)
	slices.SortStableFunc(problems, func(a, b models.Problem) int { return a.Line - b.Line })
	summary := models.ImportSummary{
		Format: p.file.Format, CarID: p.car.ID,
		Added: len(p.add), AlreadyPresent: p.present, NotFuel: p.file.NotFuel, Refused: len(problems),
		Problems: problems[:min(len(problems), maxProblems)], Notes: p.notes(),
	}
	for _, r := range p.add {
		summary.AlreadyPresent += len(r.repeats)
		summary.Liters += float64(r.Liters)
		summary.TotalCost += float64(r.TotalCost)
		summary.FirstDate, summary.LastDate = p.add[0].ReportedAt, r.ReportedAt
	}
	summary.Liters, summary.TotalCost = models.Round(summary.Liters, models.AmountDecimals), models.Round(summary.TotalCost, models.AmountDecimals)
	summary.Rows = summary.Added + summary.AlreadyPresent + summary.NotFuel + summary.Refused
	return summary
}

func (p *importPlan) notes() []string {
	notes := []string{}
	if p.carNote != "" {
		notes = append(notes, p.carNote)
	}
	if warning := p.warning(); warning != "" {
		notes = append(notes, warning)
	}
	if len(p.differing) > 0 {
		notes = append(notes, fmt.Sprintf("In %s the litres or cost differ from the stored fill of that date and reading, which stays as it is. Lines: %s.",
			wording.Count(len(p.differing), "row"), wording.Shorten(wording.List(p.differing, strconv.Itoa), 100)))
	}
	if more := len(p.problems) - maxProblems; more > 0 {
		notes = append(notes, fmt.Sprintf("Only the first %d refused rows are listed; there are %d more.", maxProblems, more))
	}
	return append(notes, p.file.Notes...)
}

func (p *importPlan) warning() string {
	switch {
	case p.tooOld > 0:
		return p.tooOldNote()
	case len(p.problems) > 0 && p.fixesStart:
		return refusedRowsWarning + " On this QAuto, one that is older than the first new fill must be corrected before the car is made."
	case len(p.problems) > 0:
		return refusedRowsWarning
	}
	return ""
}

const refusedRowsWarning = "A refused fill is missing from the log, so consumption will look lower than it is. Correct those rows and import again."

func (p *importPlan) tooOldNote() string {
	return fmt.Sprintf("%s starts at %d and this QAuto cannot lower that, which keeps out %s. "+
		"To bring in the whole history, give brand and model with newCar instead of car.", p.car.Name(), p.car.InitialMileage, wording.Count(p.tooOld, "older row"))
}

func carNote(car models.Car, oldest models.Expense) string {
	if car.ID == 0 {
		return fmt.Sprintf("The import makes a new car, %s, starting at %d on %s, just before its oldest fill.", car.Name(), oldest.Mileage-1, oldest.ReportedAt)
	}
	if _, change := garage.StartingBefore(car, oldest); change != "" {
		return "The import moves the car's " + change + "."
	}
	return ""
}
