package transfer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
	"qauto-mcp/internal/words"
)

const (
	// maxProblems keeps the reply short when most of a file is refused.
	maxProblems = 20
	sampleFills = 3
)

// result says what the plan does, or has done.
func (p *importPlan) result() Imported {
	report := economy.Report([]models.Car{p.car}, p.allFills(), p.account.Settings, models.ReportOptions{GroupBy: models.ByYear}).Cars[0]
	result := Imported{
		ImportSummary: p.summary(), CarName: p.car.Name(), Reminders: len(p.logbook.Reminders),
		Consumption: p.describeConsumption(report), Warnings: p.warnings(report),
	}
	result.LitersPer100Km = report.LitersPer100Km
	notes := slices.Concat([]string{p.carNote}, result.Warnings, []string{result.Consumption}, p.notes(), wording.FileNotes(p.file.Notes))
	result.Notes = withoutEmpty(notes)
	return result
}

func withoutEmpty(texts []string) []string {
	return lists.Filter(texts, func(text string) bool { return text != "" })
}

func (p *importPlan) summary() models.ImportSummary {
	problems := append([]models.Problem{}, p.problems...)
	slices.SortStableFunc(problems, func(a, b models.Problem) int { return a.Line - b.Line })
	summary := models.ImportSummary{
		Format: p.file.Format, Columns: p.file.Columns, CarID: p.car.ID,
		Added: len(p.add), AlreadyPresent: p.present, NotFuel: p.file.NotFuel, Refused: len(problems), Completed: len(p.logbook.Completed),
		Problems: problems[:min(len(problems), maxProblems)], Sample: []models.NewExpense{},
		Costs: models.ImportedCosts{Added: len(p.logbook.Costs), AlreadyPresent: p.heldCosts},
	}
	for i, r := range p.add {
		summary.AlreadyPresent += len(r.repeats)
		summary.Liters += float64(r.Liters)
		summary.TotalCost += float64(r.TotalCost)
		summary.FirstDate, summary.LastDate = p.add[0].ReportedAt, r.ReportedAt
		if i < sampleFills {
			summary.Sample = append(summary.Sample, models.NewExpense{ExpenseValues: r.ExpenseValues, ExpenseDetails: r.ExpenseDetails})
		}
	}
	for _, cost := range p.logbook.Costs {
		summary.Costs.Amount += float64(cost.Amount)
	}
	for _, sum := range []*float64{&summary.Liters, &summary.TotalCost, &summary.Costs.Amount} {
		*sum = models.Round(*sum, models.AmountDecimals)
	}
	summary.Rows = summary.Added + summary.AlreadyPresent + summary.NotFuel + summary.Refused
	return summary
}

func (p *importPlan) describeConsumption(report models.CarReport) string {
	uses := wording.Consumption(report, p.account.Settings)
	return words.OnlyIf(uses != "", "With this log the car uses "+uses+".")
}

// warnings are the notes that must not be overlooked.
func (p *importPlan) warnings(report models.CarReport) []string {
	// No car or lorry is outside this range, in litres per 100 km. A second fuel, or a short log, can be.
	likely := models.Range{Min: 1, Max: 70}
	unlikely := len(report.Fuels) == 1 && len(p.add) > sampleFills && report.LitersPer100Km > 0 && !likely.Contains(report.LitersPer100Km)
	return withoutEmpty(slices.Concat(wording.FileNotes(p.file.Warnings), []string{
		p.otherCarWarning(), p.refusedWarning(), p.leftOutWarning(),
		words.OnlyIf(unlikely, "That consumption is unlikely. Check the columns and the units."),
	}))
}

// otherCarWarning compares the file's names for its vehicle with the car's. A shared brand is not enough.
func (p *importPlan) otherCarWarning() string {
	named := p.file.Car
	names := strings.TrimSpace(named.Nickname + " " + named.Model + " " + named.Plate)
	isWordInFile := func(word string) bool { return slices.Contains(words.Split(names), word) }
	isInFile := func(name string) bool {
		return name != "" && (words.Fold(name) == words.Fold(names) || slices.ContainsFunc(words.Split(name), isWordInFile))
	}
	isBrand := words.Fold(names) == words.Fold(p.car.Brand)
	if names == "" || p.held > 0 || isBrand || isInFile(p.car.Model) || isInFile(p.car.Nickname) || isInFile(p.car.Plate) {
		return ""
	}
	if named.Model != "" {
		names = strings.TrimSpace(named.Name())
	}
	return fmt.Sprintf("The file is for %.60q, and this import is into %s. Check that it is the same car.", names, p.car.Name())
}

func (p *importPlan) refusedWarning() string {
	const refusedRows = "A refused fill is missing from the log, so consumption will look lower than it is. Correct those rows and import again."
	switch {
	case p.tooOld > 0:
		return p.tooOldNote()
	case len(p.problems) > 0 && p.startIsFinal:
		return refusedRows + " On this QAuto, one that is older than the first new fill must be corrected before the car is made."
	}
	return words.OnlyIf(len(p.problems) > 0, refusedRows)
}

func (p *importPlan) tooOldNote() string {
	return fmt.Sprintf("%s starts at %d and this QAuto cannot lower that, which keeps out %s. "+
		"To bring in the whole history, give brand and model with newCar instead of car.", p.car.Name(), p.car.InitialMileage, words.Count(p.tooOld, "older row"))
}

// leftOutWarning is about the costs and reminders that are not stored.
func (p *importPlan) leftOutWarning() string {
	if p.account.Logbook {
		return words.OnlyIf(len(p.costProblems) > 0, fmt.Sprintf("Left out: %s that cannot be stored; see notes.", words.Count(len(p.costProblems), "cost")))
	}
	var sum models.Amount
	for _, cost := range p.file.Costs {
		sum += cost.Amount
	}
	leftOut := withoutEmpty([]string{
		words.OnlyIf(len(p.file.Costs) > 0, fmt.Sprintf("%s of %s in all", words.Count(len(p.file.Costs), "other cost"), models.Round(sum, 2))),
		words.OnlyIf(len(p.file.Reminders) > 0, words.Count(len(p.file.Reminders), "reminder")),
	})
	return words.OnlyIf(len(leftOut) > 0, "Left out, because this QAuto keeps only fills: "+strings.Join(leftOut, ", and ")+". The local garage keeps them.")
}

func (p *importPlan) notes() []string {
	lines := func(all []int) string { return words.Shorten(words.List(all, strconv.Itoa), 100) }
	notes := []string{
		words.OnlyIf(len(p.differing) > 0, fmt.Sprintf("In %s the values differ from those of the stored fill, which stay as they are. Lines: %s.",
			words.Count(len(p.differing), "row"), lines(p.differing))),
		words.OnlyIf(len(p.problems) > maxProblems, fmt.Sprintf("Only the first %d refused rows are listed; there are %d more.", maxProblems, len(p.problems)-maxProblems)),
		words.OnlyIf(len(p.droppedReadings) > 0, "A cost whose reading is implausibly far past the last fill is stored without it. Lines: "+lines(p.droppedReadings)+"."),
		words.OnlyIf(len(p.differingReminders) > 0,
			"These reminders have other limits in the file, and stay as they are: "+words.List(p.differingReminders, strconv.Quote)+"."),
	}
	for _, problem := range p.costProblems[:min(len(p.costProblems), maxProblems)] {
		notes = append(notes, fmt.Sprintf("The cost on line %d is left out. %s", problem.Line, problem.Reason))
	}
	return notes
}

func (p *importPlan) describeCarChange() string {
	oldest, hasReading := lists.Find(p.add, func(r row) bool { return r.HasReading() })
	start := func(car models.Car) string {
		return fmt.Sprintf("%d %s on %s", car.InitialMileage, p.account.DistanceUnits.Label(), car.CarCreatedAt.Date())
	}
	switch {
	case p.car.ID == 0 && hasReading:
		return fmt.Sprintf("The import makes a new car, %s, starting at %d on %s, just before its oldest fill.", p.car.Name(), oldest.Mileage-1, p.add[0].ReportedAt)
	case p.car.ID == 0:
		return words.OnlyIf(!p.isEmpty(), "The import makes a new car, "+p.car.Name()+".")
	case !hasReading:
		return ""
	}
	moved := p.car.StartingBefore(p.add[0].Expense).StartingBefore(oldest.Expense)
	return words.OnlyIf(moved != p.car, fmt.Sprintf("The import moves the start of the car's log back to %s, from %s.", start(moved), start(p.car)))
}
