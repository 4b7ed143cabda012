package store

import (
	"errors"
	"fmt"
	"net/http"

	"qauto-mcp/internal/models"
)

var (
	// ErrNotFound means that there is no such session, grant or change.
	ErrNotFound = errors.New("no such row")
	// ErrAccountGone means that the account was deleted before its change could begin.
	ErrAccountGone = errors.New("no such account")
	// ErrEmailTaken means that another account has the email.
	ErrEmailTaken = errors.New("email is taken")
)

// NotFound is a record that is not there, or is another account's.
type NotFound struct{ Kind models.Kind }

func (e NotFound) Error() string { return "no such " + string(e.Kind) }

// Errors of an open garage. The caller of the API sees these messages.
// Only status 507 tells a client that its write was not stored, so no other message may say so.
var (
	errDiskFull = unavailable(http.StatusInsufficientStorage,
		"The disk that holds the garage is full, so this was not saved. Free some space and try again.")
	errDiskFailed = unavailable(http.StatusServiceUnavailable,
		"The disk that holds the garage is full or failing. Check its free space and its health, then try again.")
	errReadOnly = unavailable(
		http.StatusServiceUnavailable,
		"The garage is read-only or out of reach. "+
			"Allow writing to it and to its folder, or point QAUTO_DATABASE elsewhere.",
	)
	errDamaged = unavailable(http.StatusServiceUnavailable,
		"The garage's database is damaged. Restore it from a backup, or point QAUTO_DATABASE at a new one.")
	errBusy = unavailable(http.StatusServiceUnavailable,
		"Another program keeps the garage's database locked. Close that program and try again.")
	errUnreachable = unavailable(http.StatusServiceUnavailable,
		"PostgreSQL does not answer. Check that it is running and that QAUTO_DATABASE is right, then try again.")
	errDisconnected = unavailable(http.StatusServiceUnavailable,
		"PostgreSQL keeps dropping the connection. Check its log, then try again.")
	errDenied = unavailable(http.StatusServiceUnavailable,
		"PostgreSQL refused access. Check the user, password and database in QAUTO_DATABASE, and that user's rights.")
	errUnconfirmed = unavailable(
		http.StatusServiceUnavailable,
		"The connection to PostgreSQL broke before it confirmed the change. "+
			"Check whether the change was made before you repeat it.",
	)
)

// Errors that stop a database from being opened.
var (
	errForeign = models.Errorf(models.Refused,
		"It holds another program's tables and was left untouched. Point QAUTO_DATABASE at a new database.")
	errNewer = models.Errorf(
		models.Refused,
		"It was written by a newer version of qauto-mcp and was left untouched. "+
			"Upgrade qauto-mcp, or point QAUTO_DATABASE at another database.",
	)
)

func unavailable(status int, message string) error {
	return &models.Error{Code: models.Unavailable, Message: message, StatusCode: status}
}

// withCause adds the driver's error, which only the log shows.
func withCause(known, cause error) error { return fmt.Errorf("%w (%w)", known, cause) }

func cannotOpen(location string, err error) error {
	if _, hasMessage := errors.AsType[*models.Error](err); !hasMessage {
		return models.Errorf(models.Unavailable, "Cannot open the garage %s: %v. Check QAUTO_DATABASE.", location, err)
	}
	return models.Errorf(models.Unavailable, "Cannot open the garage %s. %v", location, err)
}

func noGarage(location string) error {
	return models.Errorf(models.NotFound,
		"There is no garage in %s yet. If yours is elsewhere, name it with --database or QAUTO_DATABASE.", location)
}
