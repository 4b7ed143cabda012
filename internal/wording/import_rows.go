package wording

import (
	"fmt"
	"slices"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
)

func (in Import) fillProblems() []models.Problem {
	problems := in.problems(in.File.Problems, in.Plan.RefusedFills)
	slices.SortStableFunc(problems, func(a, b models.Problem) int { return a.Line - b.Line })
	return problems
}

func (in Import) costProblems() []models.Problem {
	if in.Plan.FillsOnly {
		return nil // all costs are left out, and one warning says so
	}
	return in.problems(in.File.CostProblems, in.Plan.RefusedCosts)
}

// problems gives a reason for each line that could not be read, and then for each that the logbook refused.
func (in Import) problems(unread []logfile.Problem, rows []logbook.RefusedRow) []models.Problem {
	problems := append([]models.Problem{}, FileProblems(unread)...)
	for _, row := range rows {
		reason := in.reason(row)
		for _, line := range append([]int{row.Line}, row.Repeats...) {
			problems = append(problems, models.Problem{Line: line, Reason: reason})
		}
	}
	return problems
}

// reason quotes the file, because the user has never seen a converted reading.
func (in Import) reason(row logbook.RefusedRow) string {
	switch v := row.Reason.(type) { //nolint:errorlint // a plan does not wrap its violations
	case logbook.InFuture:
		return fmt.Sprintf("The date %s is in the future: today is %s. Check the date.", row.WrittenDate, v.Today)
	case logbook.RowsClash:
		why := "two such fills do not fit into one tank. If both are right, name their fuels or mark one as partial"
		if in.Plan.Rules.OneTank {
			why = "this QAuto keeps one fill for a reading. If both are the same fuel, add the two up"
		}
		return fmt.Sprintf("Line %d has the same date and reading with other amounts, and %s.", row.Other.Line, why)
	case logbook.OutOfOrder:
		return fmt.Sprintf("The reading %s on %s is out of order with %s. Check the reading and the date.",
			row.WrittenReading, row.WrittenDate, in.otherFill(row.Other))
	case logbook.Jump:
		return fmt.Sprintf("The reading %s is implausibly far from the nearest one, %s. Check it for a typo; "+
			"if it is right, log that fill by itself, with force.", row.WrittenReading, in.otherFill(row.Other))
	case logbook.BelowStart:
		return fmt.Sprintf("The reading %s is not above the car's initial mileage, %d %s, which this QAuto cannot "+
			"lower; see newCar.", row.WrittenReading, v.Car.InitialMileage, in.Settings.DistanceUnits.Label())
	}
	return Error(row.Reason).Error()
}

func (in Import) otherFill(fill models.FillRow) string {
	switch {
	case fill.Line > 0:
		return fmt.Sprintf("%s on %s, in line %d", fill.WrittenReading, fill.WrittenDate, fill.Line)
	case fill.ID > 0:
		return fmt.Sprintf("%s, in the stored fill %d", in.at(fill.Moment()), fill.ID)
	}
	return "the rows around it"
}
