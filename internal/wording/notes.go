package wording

import (
	"cmp"
	"fmt"
	"strings"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// Notes words what is worth telling about a write.
func Notes(notes []logbook.Note) string { return words.Sentences(writeEach(notes, logbookNote)...) }

func logbookNote(note logbook.Note) string {
	switch n := note.(type) {
	case logbook.DateMoved:
		if n.Stored > n.Meant {
			return fmt.Sprintf("It is dated %s rather than %s, because a lower reading has that date, perhaps as its UTC day.",
				n.Stored, n.Meant)
		}
		return fmt.Sprintf("It is dated %s rather than %s, because QAuto's day is the UTC day.", n.Stored, n.Meant)
	case logbook.StartMoved:
		return fmt.Sprintf("The car's log now starts on %s instead of %s.", n.To, n.From)
	case logbook.MayBeMiles:
		return "This account counts km. If the odometer shows miles, change its distanceUnits."
	case logbook.MileageKept:
		return fmt.Sprintf("The car's own mileage stays at %d, since this QAuto never lowers it; reports go by the fills.",
			n.Mileage)
	case logbook.MayRepeat:
		if n.Of.Kind == models.CostKind {
			return fmt.Sprintf("Cost %d of that day has the same category and amount. If it is the same cost, delete one.",
				n.Of.ID)
		}
		if n.Of.Kind == models.TripKind {
			return fmt.Sprintf("Trip %d of that day covers the same way, and both count. If it is the same trip, delete one.",
				n.Of.ID)
		}
		return fmt.Sprintf("Fill %d of %s has the same amounts. If it is the same fill, delete one.",
			n.Of.ID, cmp.Or(string(n.Date), "that day"))
	case logbook.SharesReading:
		return fmt.Sprintf("Fill %d has the same reading, and both count. If this was to correct it, delete one.", n.With)
	case logbook.ReadingAdded:
		return "It had no reading, and now has this one. If that was a second fill, undo this and log it with force."
	case logbook.NotStored:
		return fmt.Sprintf("Not stored: %s. Correct fill %d to store that.", strings.Join(n.Fields, ", "), n.Fill)
	case logbook.NothingTellsApart:
		if n.StoredHasReading {
			return "For a second one on that day, give its reading."
		}
		return "For a second one on that day, give it a note."
	case logbook.CurrencyAdopted:
		return fmt.Sprintf("This is the account's first amount, so its costs are now in %s.", n.Currency.Label())
	case logbook.LowReading:
		return fmt.Sprintf("Check the reading and the date: it is more than %d below the %d that the car had by then.",
			logbook.LongestJump, n.CarMileage)
	case logbook.AgainstFill:
		return fmt.Sprintf("Check the reading and the date: they do not fit fill %d, which has %d on %s.",
			n.Fill.ID, n.Fill.Mileage, n.Fill.ReportedAt)
	case logbook.NothingToClaim:
		return "It has no distance, so it adds nothing to a claim. If it was a trip, give its distance."
	case logbook.NoteReplaced:
		return fmt.Sprintf("The note has replaced %q. To keep that too, give both in one note.", n.Old)
	case logbook.LongRise:
		return fmt.Sprintf("That is %d more than before, so check it for a typo.", n.By)
	case logbook.RecordsAfterSale:
		return fmt.Sprintf("It has %s after the day of its sale, so check that date.", n.Records)
	case logbook.AfterSale:
		return fmt.Sprintf("This car was sold on %s, so check that it is the right one.", n.SoldOn)
	}
	return ""
}
