package wording

import (
	"errors"
	"fmt"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// maxProblems keeps the reply short when most of a file is refused.
const maxProblems = 20

// Import is an import, or its preview, to be worded. It has the fields of transfer.Imported, which converts to it.
type Import struct {
	File logfile.Log
	Plan *logbook.ImportPlan
	// Report is that of the car with the new fills.
	Report           models.CarReport
	Settings, Before models.Settings
	Applied          bool
}

// Reply accounts for every row of the file, and says in a few sentences what the import does.
func (in Import) Reply() (data models.ImportSummary, message string) {
	problems := in.problems(in.File.Problems, in.Plan.RefusedFills)
	slices.SortStableFunc(problems, func(a, b models.Problem) int { return a.Line - b.Line })
	costProblems := in.problems(in.File.CostProblems, in.Plan.RefusedCosts)
	if in.Plan.FillsOnly {
		costProblems = nil // all costs are left out, and one warning says so
	}
	warnings := append(FileNotes(in.File.Warnings), in.currency(), in.editedSince(), in.droppedReadings(), in.otherCar(),
		in.refusedFills(len(problems)), in.leftOut(len(costProblems)), in.unlikelyConsumption())

	data = in.Plan.Summary()
	data.Format, data.Columns, data.NotFuel = in.File.Format, in.File.Columns, in.File.NotFuel
	data.CarID, data.LitersPer100Km = in.Report.CarID, economy.Rounded(in.Report.LitersPer100Km, economy.Decimals)
	data.Refused, data.Problems = len(problems), lists.Page(problems, 0, maxProblems)
	data.Rows = data.Added + data.AlreadyPresent + data.NotFuel + data.Refused
	notes := slices.Concat(
		[]string{in.carChange()}, warnings, []string{in.consumption()},
		in.notes(len(problems), costProblems), FileNotes(in.File.Notes),
	)
	data.Notes = lists.Filter(notes, func(note string) bool { return note != "" })
	return data, words.Sentences(in.outcome(), otherRows(data), in.consumption(), words.Sentences(warnings...))
}

func (in Import) outcome() string {
	switch {
	case !in.Applied:
		return fmt.Sprintf("Preview, nothing written: apply would add %s to %s.", in.Plan.Added(), in.Report.Car)
	case in.Report.CarID == 0:
		return "Nothing was imported, and no car was made."
	}
	return fmt.Sprintf("Imported %s into %s.", in.Plan.Added(), in.Report.Car)
}

func otherRows(data models.ImportSummary) string {
	text := fmt.Sprintf("Of %s, %d already present, %d not fuel, %d refused.",
		words.Count(data.Rows, "row"), data.AlreadyPresent, data.NotFuel, data.Refused)
	if data.Completed > 0 {
		text += fmt.Sprintf(" It completes %s with details from the file.", words.Count(data.Completed, "stored fill"))
	}
	return text
}

func (in Import) consumption() string {
	if uses := Consumption(in.Report, in.Settings); uses != "" {
		return "With this log the car uses " + uses + "."
	}
	return ""
}

func (in Import) unlikelyConsumption() string {
	if economy.IsUnlikely(in.Report, len(in.Plan.NewFills)) {
		return "That consumption is unlikely. Check the columns and the units."
	}
	return ""
}

// ImportError words the errors that only an import has. Any other error stays as it is.
func ImportError(err error) error {
	if old, ok := errors.AsType[logbook.TooOld](err); ok {
		return refused("Nothing was imported. %s", tooOld(old))
	}
	if other, ok := errors.AsType[logbook.OtherCurrency](err); ok {
		asking := models.Errorf(models.Ambiguous, "Nothing was imported: the file's amounts are in %.20s, and the account's "+
			"in %s. Ask the user. To convert the whole file, give rate: how many %[2]s one unit of its currency cost.",
			other.File, other.Own.Label())
		return models.Advise(asking, "update_account", "If the file's currency is their own, set it with update_account.")
	}
	questions, asksOfFile := errors.AsType[logfile.QuestionsError](err)
	if ofCar, ok := errors.AsType[*models.Error](err); ok && asksOfFile {
		// The file's question may end with a table, so it comes last.
		return models.Errorf(models.Ambiguous, "%s %s", ofCar, FileError(questions))
	}
	return FileError(err)
}
