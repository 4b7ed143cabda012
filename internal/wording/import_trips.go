package wording

import (
	"fmt"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

const turnOnTrips = "To turn trips on, add trips to the server's MCP_TOOLSETS, or set that to all, and restart it."

func howToKeepTrips(off logfile.TripsOff) string {
	if off.NoLogbook {
		return "This QAuto keeps only fills. The local garage keeps trips too."
	}
	return turnOnTrips + " Then import the file again."
}

func (in Import) tripProblems() []models.Problem {
	problems := FileProblems(in.File.TripProblems)
	for _, row := range in.Plan.RefusedTrips {
		problems = append(problems, models.Problem{Line: row.Line, Reason: in.tripReason(row)})
	}
	slices.SortStableFunc(problems, func(a, b models.Problem) int { return a.Line - b.Line })
	return problems
}

// tripReason gives the advice that suits a file, which has no force and no arguments of a trip.
func (in Import) tripReason(row logbook.RefusedRow) string {
	const ifRight = "Check it for a typo; if it is right, log that trip by itself, with force."
	switch v := row.Reason.(type) { //nolint:errorlint // a plan does not wrap its violations
	case logbook.Jump:
		return fmt.Sprintf("The reading %d is implausibly far from the nearest one, %d. %s", v.Reading, v.From, ifRight)
	case logbook.LongTrip:
		return fmt.Sprintf("A trip of %s is longer than %d. %s", v.Distance, logbook.LongestJump, ifRight)
	case logbook.TripDisagrees:
		return disagreement(v.Trip) + ". Correct the wrong one."
	}
	return in.reason(row)
}

// newTrips gives their sum, so that a misread distance shows.
func (in Import) newTrips() string {
	return TripTotals(logbook.TotalsOf(in.Plan.Batch.Trips, 0), 0, in.Settings)
}

func (in Import) refusedTrips() string {
	if refused := in.tripProblems(); len(refused) > 0 {
		return fmt.Sprintf("Left out: %s that cannot be stored; see notes.", words.Count(len(refused), "trip"))
	}
	return ""
}

func (in Import) tripNotes() (notes []string) {
	if trips := in.Plan.Batch.Trips; len(trips) > 0 && in.File.Format != logfile.OwnFormat {
		notes = append(notes, "The oldest new trip is "+Trip(trips[0], in.Settings.DistanceUnits)+".")
	}
	for _, problem := range lists.Page(in.tripProblems(), 0, maxProblems) {
		notes = append(notes, fmt.Sprintf("The trip on line %d is left out. %s", problem.Line, problem.Reason))
	}
	return notes
}
