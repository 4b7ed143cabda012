package wording

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

func (in Import) carChange() string {
	car := in.Plan.Car
	start, hasStart := in.Plan.Start()
	old := models.Moment{Date: car.CarCreatedAt.Date(), Mileage: car.InitialMileage}
	switch {
	case car.ID == 0 && hasStart:
		return fmt.Sprintf("The import makes a new car, %s, starting at %d on %s, just before its oldest fill.",
			car.Label(), start.Mileage, start.Date)
	case car.ID == 0 && !in.Plan.IsEmpty():
		return "The import makes a new car, " + car.Label() + "."
	case hasStart && start != old:
		return fmt.Sprintf("The import moves the start of the car's log back to %s, from %s.", in.at(start), in.at(old))
	}
	return ""
}

func (in Import) at(moment models.Moment) string {
	return fmt.Sprintf("%d %s on %s", moment.Mileage, in.Settings.DistanceUnits.Label(), moment.Date)
}

func (in Import) otherCar() string {
	if !in.Plan.MayBeOtherCar() {
		return ""
	}
	return fmt.Sprintf("The file is for %.60q, and this import is into %s. Check that it is the same car.",
		in.Plan.Vehicle.Called(), in.Report.Car)
}

func (in Import) refusedFills() string {
	if len(in.File.Problems)+len(in.Plan.RefusedFills) == 0 {
		return ""
	}
	if old := in.Plan.TooOld(); old.Rows > 0 {
		return tooOld(old)
	}
	text := "A refused fill is missing from the log, so consumption will look lower than it is. " +
		"Correct those rows and import again."
	if in.Plan.FixesStart() {
		text += " On this QAuto, one that is older than the first new fill must be corrected before the car is made."
	}
	return text
}

func tooOld(old logbook.TooOld) string {
	return fmt.Sprintf("%s starts at %d and this QAuto cannot lower that, which keeps out %s. "+
		"To bring in the whole history, give brand and model with newCar instead of car.",
		old.Car.Name(), old.Car.InitialMileage, words.Count(old.Rows, "older row"))
}

// leftOut is about the costs and reminders that are not stored.
func (in Import) leftOut() models.Fact {
	if refused := in.costProblems(); len(refused) > 0 {
		return told("RefusedRows", nil, "Left out: %s that cannot be stored; see notes.", words.Count(len(refused), "cost"))
	}
	costs, reminders := in.File.Costs, in.File.Reminders
	if !in.Plan.FillsOnly || len(costs)+len(reminders) == 0 {
		return models.Fact{}
	}
	var kinds []string
	if len(costs) > 0 {
		var sum models.Amount
		for _, cost := range costs {
			sum += cost.Amount
		}
		kinds = append(kinds, fmt.Sprintf("%s of %s in all", words.Count(len(costs), "other cost"), models.Round(sum, 2)))
	}
	if len(reminders) > 0 {
		kinds = append(kinds, words.Count(len(reminders), "reminder"))
	}
	return told("FillsOnly", nil, "Left out, because this QAuto keeps only fills: %s. The local garage keeps them.",
		strings.Join(kinds, ", and "))
}

// notes are the details that the message leaves out.
func (in Import) notes() (notes []string) {
	add := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }

	if costs := in.Plan.Batch.Costs; len(costs) > 0 && in.File.Format != logfile.OwnFormat {
		first := costs[0]
		add("The oldest new cost is %.60q of %s, for %s, in the category %s.",
			first.Name(), first.Date, first.Amount, first.Category)
	}
	if refusedFills := len(in.fillProblems()); refusedFills > maxProblems {
		add("Only the first %d refused rows are listed; there are %d more.", maxProblems, refusedFills-maxProblems)
	}
	if titles := in.Plan.DifferingReminders; len(titles) > 0 {
		add("These reminders have other limits in the file, and stay as they are: %s.", words.List(titles, strconv.Quote))
	}
	for _, problem := range lists.Page(in.costProblems(), 0, maxProblems) {
		add("The cost on line %d is left out. %s", problem.Line, problem.Reason)
	}
	return notes
}

func lineNumbers(lines []int) string {
	return words.Shorten(words.List(slices.Sorted(slices.Values(lines)), strconv.Itoa), 100)
}

// editedSince tells of the rows whose records the user has corrected or deleted since an earlier import.
func (in Import) editedSince() string {
	var parts []string
	if lines := in.Plan.CorrectedRows; len(lines) > 0 {
		parts = append(parts,
			fmt.Sprintf("%s corrected since (lines: %s)", words.Count(len(lines), "record"), lineNumbers(lines)))
	}
	if lines := in.Plan.DeletedRows; len(lines) > 0 {
		parts = append(parts,
			fmt.Sprintf("%s deleted or moved since (lines: %s)", words.Count(len(lines), "record"), lineNumbers(lines)))
	}
	if titles := in.Plan.DeletedReminders; len(titles) > 0 {
		parts = append(parts, "the deleted reminders "+words.List(titles, strconv.Quote))
	}
	if len(parts) == 0 {
		return ""
	}
	text := "Imported before, and not brought back: " + words.JoinWithAnd(parts) + "."
	if len(in.Plan.DeletedRows)+len(in.Plan.DeletedReminders) > 0 {
		text += " If the user wants the deleted ones again, set restoreDeleted."
	}
	return text
}

func (in Import) currency() models.Fact {
	own := in.Settings.Currency.Label()
	switch named := in.File.Currency; {
	case in.Settings.Currency != in.Before.Currency:
		return told("CurrencyTaken", own, "The account has no currency yet, so it takes the file's: %s.", own)
	case in.Plan.IsEmpty():
	case in.Plan.Rate != 0:
		return told("AllConverted", in.Plan.Rate, "Every amount is converted to %s at %s.", own, in.Plan.Rate)
	case named != "" && named != own:
		return told("NotConverted", named, "The file's amounts are in %.20s, and are kept as they are, under the "+
			"account's %s. To label them rightly, change the account's currency.", named, own)
	}
	return models.Fact{}
}

// units tells when an empty garage takes those of our own workbook.
func (in Import) units() string {
	var taken []string
	if in.Settings.DistanceUnits != in.Before.DistanceUnits {
		taken = append(taken, in.Settings.DistanceUnits.Label())
	}
	if unit := in.Settings.UnitOf(models.Petrol); unit != in.Before.UnitOf(models.Petrol) {
		taken = append(taken, unit.Label())
	}
	if in.Settings.TimeZone != in.Before.TimeZone {
		taken = append(taken, "the time zone "+string(in.Settings.TimeZone))
	}
	if taken == nil {
		return ""
	}
	return "The garage has no car yet, so it takes the file's settings: " + words.JoinWithAnd(taken) + "."
}

// oddRows name the rows that are not stored as the file has them, or that may be mistakes.
func (in Import) oddRows() (facts []models.Fact) {
	add := func(kind string, lines []int, fact string) {
		if len(lines) > 0 {
			facts = append(facts,
				told(kind, lines, "In %s %s. Lines: %s.", words.Count(len(lines), "row"), fact, lineNumbers(lines)))
		}
	}
	add("PossibleTwins", in.Plan.PossibleTwins,
		"a fill may count twice: one with a reading and one without have the same amounts, "+
			"on days near each other. If they are the same fill, delete one")
	add("CopiedReadings", in.Plan.CopiedReadings,
		"the reading is that of an earlier day's fill, so the fuel counts as a top-up there")
	add("DifferingFills", in.Plan.DifferingFills,
		"the values differ from those of the stored fill, which stay as they are")
	add("DroppedTrips", in.Plan.DroppedTrips,
		"the reading that the trips give does not fit the car's others, so the fill has none")
	add("DroppedReadings", in.Plan.DroppedReadings,
		"a cost's reading is implausibly far past the car's last, so it is stored without it")
	return facts
}
