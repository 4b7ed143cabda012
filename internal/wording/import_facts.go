package wording

import (
	"fmt"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
)

// Imported is the fact of what an import does to one car. A car that is still to be made has no id.
type Imported struct {
	Car         models.Car
	Settings    models.Settings
	Added, Held models.Counts
	// Fuels are the car's figures with the new fills.
	Fuels []models.FuelFigures
	// Notes are the details of how the file was read.
	Notes []models.Fact
}

// Table is the fact of which columns a file has, and which roles they were given.
type Table struct {
	Roles    models.ColumnRoles
	Headings []logfile.ColumnName
}

// Facts are what Reply says, for the page.
func (all Imports) Facts() (facts []models.Fact) {
	for _, in := range all {
		car := Imported{
			Car: in.Plan.Car, Settings: in.Settings, Added: in.Plan.Added(), Held: in.Plan.Held(), Fuels: in.Report.Fuels,
			Notes: fileFacts(in.File.Notes),
		}
		facts = slices.Concat(facts, []models.Fact{models.FactOf(car)}, in.warnings(), in.refusedRows())
	}
	return append(facts, all[0].table())
}

func (in Import) table() models.Fact { return models.FactOf(Table{in.File.Columns, in.File.Headings}) }

// refusedRows has the first few lines that cannot be stored, of each kind of record.
func (in Import) refusedRows() (facts []models.Fact) {
	for _, problems := range [][]logfile.Problem{in.File.Problems, in.File.CostProblems, in.File.TripProblems} {
		facts = append(facts, problemFacts(lists.Page(problems, 0, maxProblems)...)...)
	}
	for _, rows := range [][]logbook.RefusedRow{in.Plan.RefusedFills, in.Plan.RefusedCosts, in.Plan.RefusedTrips} {
		for _, row := range lists.Page(rows, 0, maxProblems) {
			facts = append(facts, models.Fact{Kind: models.FactOf(row.Reason).Kind, Line: row.Line, Text: in.tripReason(row)})
		}
	}
	return facts
}

func problemFacts(problems ...logfile.Problem) []models.Fact {
	facts := make([]models.Fact, len(problems))
	for i, problem := range problems {
		facts[i] = models.FactOf(problem.Reason)
		facts[i].Line, facts[i].Text = problem.Line, rowReason(problem.Reason)
	}
	return facts
}

// asked has a file's questions, what may have caused them, and the table that they are about.
func asked(open logfile.QuestionsError) (facts []models.Fact) {
	for _, question := range open.Questions {
		facts = append(facts, worded(question, fileQuestion(question)))
		if refused, ok := question.(logfile.AllRefused); ok {
			facts = append(facts, problemFacts(refused.First)...)
		}
	}
	if list := open.Columns; list != nil {
		table := Table{Roles: list.Roles}
		for _, column := range list.Columns {
			table.Headings = append(table.Headings, column.ColumnName)
		}
		facts = append(facts, models.FactOf(table))
	}
	return append(facts, fileFacts(open.Causes)...)
}

func fileFacts(notes []logfile.Note) []models.Fact {
	facts := make([]models.Fact, len(notes))
	for i, note := range notes {
		facts[i] = worded(note, fileNote(note))
	}
	return facts
}

func worded(typed any, text string) models.Fact {
	fact := models.FactOf(typed)
	fact.Text = text
	return fact
}

// told is a fact that has no type of its own.
func told(kind string, of any, format string, args ...any) models.Fact {
	return models.Fact{Kind: kind, Of: of, Text: fmt.Sprintf(format, args...)}
}

func texts(facts []models.Fact) []string {
	return writeEach(facts, func(fact models.Fact) string { return fact.Text })
}
