package api

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

func refuse(status int, format string, args ...any) error {
	return &models.Error{Code: models.Refused, StatusCode: status, Message: fmt.Sprintf(format, args...)}
}

func badRequest(format string, args ...any) error {
	return refuse(http.StatusBadRequest, format, args...)
}

func forbidden(message string) error { return refuse(http.StatusForbidden, "%s", message) }

func notFound(message string) error { return refuse(http.StatusNotFound, "%s", message) }

// answers has the status and the words for each of the ledger's refusals.
var answers = map[error]error{
	ledger.ErrNotSignedIn:      refuse(http.StatusUnauthorized, "Not authenticated"),
	ledger.ErrAccountGone:      refuse(http.StatusUnauthorized, "Not authenticated"),
	ledger.ErrEmailTaken:       badRequest("Email already exists"),
	ledger.ErrWrongCredentials: badRequest("Wrong email or password"),
	ledger.ErrWrongPassword:    badRequest("Wrong password"),
	ledger.ErrSameEmail:        badRequest("The email should not be the same"),
	ledger.ErrSamePassword:     badRequest("New password should not be the same"),
	ledger.ErrOwnerStays: badRequest(
		"The built-in owner of the local garage cannot be deleted. Delete its cars instead",
	),
	ledger.ErrMileageRange: badRequest("Mileage has to be %s", models.Mileage(0).Range()),
	ledger.ErrStale:        refuse(http.StatusPreconditionFailed, "The account has changed since that revision"),
	ledger.ErrNoChange:     notFound("Change not found"),
	ledger.ErrKeyTaken: badRequest(
		"The key in %s is that of an old change, or of another account's",
		models.ChangeHeader,
	),
	ledger.ErrNoCalendar:      notFound("Calendar not found"),
	ledger.ErrNoMember:        notFound("Member not found"),
	ledger.ErrWrongInvite:     forbidden("The invite code is wrong, used or too old. Ask the owner for a new one"),
	ledger.ErrOwnerCannotJoin: forbidden("The built-in owner cannot join a garage. Share its own, or use another account"),
	ledger.ErrOtherGarage:     forbidden("The account has just joined or left a shared garage, so nothing was done"),

	ledger.ErrNoContent: notFound("Content not found. Send the bytes to POST /files/contents first"),
	ledger.ErrContentFreed: refuse(http.StatusConflict, "The files that this change deleted are no longer kept, "+
		"because a garage keeps only the latest %d MiB of deleted files", models.MaxGarageFileBytes>>20),
}

// answerTo returns the reply to any error. It has a status, and a message that is safe to show.
func answerTo(r *request, err error) error {
	for refusal, answer := range answers {
		if errors.Is(err, refusal) {
			return answer
		}
	}
	if answer := inQAutosWords(err, r.plain); answer != nil {
		return answer
	}
	// A rule that has no words of its own here is told as the tools tell it.
	switch known, ok := errors.AsType[*models.Error](wording.Error(err)); {
	case ok && known.StatusCode == 0:
		return badRequest("Invalid record: %s", known.Message)
	case ok:
		return known
	case r.Context().Err() != nil:
		return refuse(http.StatusRequestTimeout, "The request was cancelled")
	}
	return refuse(http.StatusInternalServerError, "The local garage failed unexpectedly. Its log has the details.")
}

// inQAutosWords returns nil for an error that this API has no words of its own for.
func inQAutosWords(err error, plain bool) error {
	switch e := err.(type) { //nolint:errorlint // the ledger does not wrap these
	case ledger.NotFound:
		noun := strings.TrimSuffix(e.Kind.Collection(), "s")
		return notFound(strings.ToUpper(noun[:1]) + noun[1:] + " not found")
	case ledger.BadFill:
		return badRequest("Expense %d needs a date that is not in the future, "+
			"and a mileage, liters and total cost in their ranges", e.Number)
	case logbook.OwnerOnly, logbook.AlreadyMember, logbook.HasMembers, logbook.OwnInvite:
		return forbidden(wording.Error(err).Error())
	case logbook.TooManyCars:
		return badRequest("Cars limit reached")
	case logbook.MileageFalls:
		return badRequest("New mileage is less then previous entry") // QAuto's spelling
	case logbook.BelowRecord:
		return badRequest("Mileage must not be below the car's highest record, %d", e.Highest)
	case logbook.StartRaised:
		return badRequest("Initial mileage can only be lowered. Car initial mileage is %d", e.InitialMileage)
	case logbook.OwnedAfterFill:
		return badRequest("Car creation date must not be greater than first expense date. First expense date is %s",
			e.FirstFill)
	case logbook.InFuture:
		if e.Kind == models.FillKind {
			return badRequest("Report date has to be less than tomorrow")
		}
	case logbook.BeforeStart:
		return badRequest("New expense date must not be less than car creation date. Car creation date is %s",
			e.Car.CarCreatedAt.Date())
	case logbook.BelowStart:
		return badRequest("First expense mileage must not be less or equal to car initial mileage. "+
			"Car initial mileage is %d", e.Car.InitialMileage)
	case logbook.OutOfOrder:
		if plain {
			return outOfOrder(e)
		}
		return notRising(e)
	case logbook.Jump:
		return badRequest("%s If it is right, set forceMileage", wording.Jump(e))
	case logbook.WrongUnit:
		if plain {
			return badRequest("This expense is in %s, and liters cannot describe it", e.Fuel.Unit().Label())
		}
	case logbook.NeedsRate, logbook.WhoseCurrency:
		return badRequest("A bill in another currency needs a rate")
	case logbook.FileTooLarge:
		return refuse(http.StatusRequestEntityTooLarge, "File is larger than the limit of %d MiB", models.MaxFileBytes>>20)
	case logbook.WrongFileType:
		return refuse(http.StatusUnsupportedMediaType, "File must be JPEG, PNG, WebP, HEIC or PDF")
	case logbook.TooManyReminders:
		return badRequest("A car can have at most %d reminders. Delete one first", models.MaxReminders)
	}
	return nil
}

func outOfOrder(e logbook.OutOfOrder) error {
	switch {
	case e.With.ReportedAt < e.Fill.ReportedAt:
		return badRequest("New mileage must not be less or equal to previous expense value. Previous expense value is %d",
			e.With.Mileage)
	case e.With.ReportedAt > e.Fill.ReportedAt:
		return badRequest("New mileage must not be greater or equal to next expense value. Next expense value is %d",
			e.With.Mileage)
	}
	return badRequest("New mileage must not be equal to any today's expense values")
}

func notRising(e logbook.OutOfOrder) error {
	earlier, later := e.With, e.Fill
	if earlier.ReportedAt > later.ReportedAt {
		earlier, later = later, earlier
	}
	return badRequest("Mileage must rise from day to day, but %d on %s follows %d on %s",
		later.Mileage, later.ReportedAt, earlier.Mileage, earlier.ReportedAt)
}
