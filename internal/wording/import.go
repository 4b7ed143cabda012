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

// Imports are the cars of one import: one, or all of our own workbook.
type Imports []Import

// Question is nil unless the logbook refuses every row. Then the file is likely misread, or is another car's.
func (all Imports) Question() error {
	in := all[0]
	problems := slices.Concat(in.fillProblems(), in.costProblems(), in.tripProblems())
	if len(all) > 1 || !in.Plan.IsEmpty() || in.Plan.Held().Records() > 0 || len(problems) < 2 ||
		in.Plan.TooOld().Rows > 0 {
		return nil
	}
	const question = "Is the file for %s, and are its dates, units and columns read rightly (%s)? %s"
	err := models.Errorf(models.Ambiguous, question, in.Report.Car, in.File.Columns, allRefused(problems[0]))
	return models.WithFacts(err, append(in.refusedRows(), in.table(), models.Fact{Kind: "AllRefused"})...)
}

// Reply accounts for every row of the file, and says in a few sentences what the import does.
func (all Imports) Reply() (data models.ImportSummary, message string) {
	held := models.Counts{}
	var warnings []string
	for i, in := range all {
		if i == 0 {
			data = in.summary()
		} else {
			data = data.With(in.summary())
		}
		for kind, count := range in.Plan.Held() {
			held[kind] += count
		}
		warnings = append(warnings, texts(in.warnings())...)
	}
	data.Problems, data.Notes = lists.Page(data.Problems, 0, maxProblems), distinct(data.Notes)

	sentences := []string{all.outcome(), otherRows(held, data)}
	if len(all) == 1 {
		sentences = append(sentences, all[0].newCosts(), all[0].newTrips(), all[0].consumption())
	}
	return data, words.Sentences(append(sentences, distinct(warnings)...)...)
}

// distinct leaves out the sentences that are empty, or that another car has said.
func distinct(sentences []string) []string {
	seen := map[string]bool{"": true}
	return lists.Filter(sentences, func(sentence string) bool {
		isNew := !seen[sentence]
		seen[sentence] = true
		return isNew
	})
}

func (in Import) summary() models.ImportSummary {
	problems := in.fillProblems()
	data := in.Plan.Summary()
	data.Format, data.Columns, data.NotFuel = in.File.Format, in.File.Columns, in.File.NotFuel
	data.CarID, data.LitersPer100Km = in.Report.CarID, economy.Rounded(in.Report.LitersPer100Km, economy.Decimals)
	data.Refused, data.Problems = len(problems), problems
	data.Rows = data.Added + data.AlreadyPresent + data.NotFuel + data.Refused
	data.Notes = slices.Concat(
		[]string{in.carChange()}, texts(in.warnings()), []string{in.consumption()}, in.notes(), in.tripNotes(),
		FileNotes(in.File.Notes))
	return data
}

// warnings say all that changes what a figure means.
func (in Import) warnings() []models.Fact {
	all := slices.Concat(
		[]models.Fact{
			{Kind: "RefusedFills", Text: in.refusedFills()},
			in.leftOut(),
			{Kind: "RefusedRows", Text: in.refusedTrips()},
			{Kind: "FilesLeftOut", Text: in.filesLeftOut()},
			{Kind: "OtherCar", Of: in.Plan.Vehicle.Called(), Text: in.otherCar()},
			in.currency(),
			{Kind: "UnitsTaken", Of: in.Settings, Text: in.units()},
		},
		fileFacts(in.File.Warnings),
		in.oddRows(),
		[]models.Fact{
			{Kind: "EditedSince", Text: in.editedSince()},
			{Kind: "UnlikelyConsumption", Text: in.unlikelyConsumption()},
		},
	)
	return lists.Filter(all, func(fact models.Fact) bool { return fact.Text != "" })
}

func (all Imports) outcome() string {
	first := all[0]
	switch {
	case len(all) > 1 && first.Applied:
		return fmt.Sprintf("Imported %d cars: %s.", len(all), words.List(all, Import.carAndRecords))
	case len(all) > 1:
		return fmt.Sprintf("Preview, nothing written: apply would import %d cars: %s.",
			len(all), words.List(all, Import.carAndRecords))
	case !first.Applied:
		return fmt.Sprintf("Preview, nothing written: apply would add %s to %s.", first.added(), first.target())
	case first.Report.CarID == 0:
		return "Nothing was imported, and no car was made."
	}
	return fmt.Sprintf("Imported %s into %s.", first.added(), first.target())
}

// added does not speak of fills where the file has none.
func (in Import) added() string {
	if added := in.Plan.Added(); added.Records() > 0 || len(in.File.Fills) > 0 {
		return added.String()
	}
	return "no records"
}

func (in Import) carAndRecords() string {
	if in.Plan.Car.ID == 0 {
		return fmt.Sprintf("%s (new, with %s)", in.Plan.Car.Label(), in.added())
	}
	if in.Plan.Added().Records() == 0 {
		return in.Plan.Car.Label() + " (nothing new)"
	}
	return fmt.Sprintf("%s (adding %s)", in.Plan.Car.Label(), in.added())
}

func (in Import) target() string {
	if in.Plan.Car.ID == 0 {
		return "a new " + in.Report.Car
	}
	return in.Report.Car
}

func otherRows(held models.Counts, data models.ImportSummary) string {
	var sentences []string
	if held.Records() > 0 {
		sentences = append(sentences, fmt.Sprintf("Not added again: %s already present.", held))
	}
	if data.Completed > 0 {
		sentences = append(sentences,
			fmt.Sprintf("It completes %s with details from the file.", words.Count(data.Completed, "stored fill")))
	}
	if data.Refused > 0 {
		sentences = append(sentences, words.Count(data.Refused, "row")+" refused; see problems.")
	}
	return words.Sentences(sentences...)
}

// newCosts gives their sum, so that a misread amount shows. The car's own price is in no total.
func (in Import) newCosts() string {
	running := lists.Filter(in.Plan.Batch.Costs, func(cost models.Cost) bool { return cost.Category.IsRunning() })
	if len(running) == 0 {
		return ""
	}
	text := fmt.Sprintf("The new costs come to %s %s", sumOf(running), in.Settings.Currency.Label())
	if refunds := lists.Filter(running, models.Cost.IsRefund); len(refunds) > 0 {
		text += fmt.Sprintf(", after %s of %s", words.Count(len(refunds), "refund"), -sumOf(refunds))
	}
	if len(running) < len(in.Plan.Batch.Costs) {
		text += ", without the car's own purchase or sale"
	}
	return text + "."
}

func sumOf(costs []models.Cost) (sum models.Amount) {
	for _, cost := range costs {
		sum += cost.Amount
	}
	return models.Round(sum, 2)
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
// name is that of a file which came in base64, or is empty.
func ImportError(err error, name string) error {
	if old, ok := errors.AsType[logbook.TooOld](err); ok {
		return refused("Nothing was imported. %s", tooOld(old))
	}
	if other, ok := errors.AsType[logbook.OtherCurrency](err); ok {
		asking := models.Errorf(models.Ambiguous, "Nothing was imported: the file's amounts are in %.20s, and the account's "+
			"in %s. Ask the user. To convert the whole file, give rate: how many %[2]s one unit of its currency cost.",
			other.File, other.Own.Label())
		asking = models.WithFacts(asking, models.FactOf(other))
		if errors.As(err, new(logbook.OwnerOnly)) {
			return models.Explain(asking, "Only the owner of this shared garage can change its currency.")
		}
		return models.Advise(asking, "update_account", "If the file's currency is their own, set it with update_account.")
	}
	if questions, asks := errors.AsType[logfile.QuestionsError](err); asks {
		var ofCar string
		if known, ok := errors.AsType[*models.Error](err); ok {
			ofCar = known.Message
		}
		return &models.Error{Code: models.Ambiguous, Message: fileQuestions(questions, ofCar), Facts: asked(questions)}
	}
	if err = FileError(err); name != "" && models.HasCode(err, models.InvalidInput) {
		named := models.Errorf(models.InvalidInput, "%.100q was not imported. %s", name, err)
		return models.WithFacts(named, models.AsError(err).Facts...)
	}
	return err
}
