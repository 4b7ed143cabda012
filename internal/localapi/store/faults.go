package store

import (
	"errors"
	"fmt"
	"net/http"

	"qauto-mcp/internal/models"
)

var (
	// ErrNotFound means that there is no such record, or that it is another account's.
	ErrNotFound = errors.New("no such record")
	// ErrAccountGone means that the account was deleted before its change could begin.
	ErrAccountGone = errors.New("no such account")
	// ErrEmailTaken means that another account has the email.
	ErrEmailTaken = errors.New("email is taken")
)

// What can go wrong while the garage is in use, in words for whoever made the request.
var (
	errDiskFull = fault(http.StatusInsufficientStorage,
		"The disk that holds the garage is full, so nothing was changed. Free some space and try again.")
	errDiskFailed = fault(http.StatusServiceUnavailable,
		"The disk that holds the garage is full or failing. Check its free space and its health, then try again.")
	errReadOnly = fault(http.StatusServiceUnavailable,
		"The garage is read-only or out of reach, so nothing was changed. Allow writing to it and to its folder, or point QAUTO_DATABASE elsewhere.")
	errDamaged = fault(http.StatusServiceUnavailable,
		"The garage's database is damaged. Restore it from a backup, or point QAUTO_DATABASE at a new one.")
	errBusy = fault(http.StatusServiceUnavailable,
		"Another program keeps the garage's database locked, so nothing was changed. Close that program and try again.")
	errUnreachable = fault(http.StatusServiceUnavailable,
		"PostgreSQL does not answer. Check that it is running and that QAUTO_DATABASE is right, then try again.")
	errDisconnected = fault(http.StatusServiceUnavailable,
		"PostgreSQL keeps dropping the connection, so nothing was changed. Check its log, then try again.")
	errDenied = fault(http.StatusServiceUnavailable,
		"PostgreSQL refused access. Check the user, password and database in QAUTO_DATABASE, and that user's rights.")
	errUnconfirmed = fault(http.StatusServiceUnavailable,
		"The connection to PostgreSQL broke before it confirmed the change. Check whether the change was made before you repeat it.")
)

// Why a database is not opened at all.
var (
	errForeign = models.Errorf(models.Refused,
		"It holds another program's tables and was left untouched. Point QAUTO_DATABASE at a new database.")
	errNewer = models.Errorf(models.Refused,
		"It was written by a newer version of qauto-mcp and was left untouched. Upgrade qauto-mcp, or point QAUTO_DATABASE at another database.")
)

func fault(status int, message string) error {
	return &models.Error{Code: models.Unavailable, Message: message, StatusCode: status}
}

// because keeps the driver's own words beside a fault, for the log.
func because(fault, cause error) error { return fmt.Errorf("%w (%w)", fault, cause) }

func cannotOpen(place string, err error) error {
	if _, explained := errors.AsType[*models.Error](err); !explained {
		return models.Errorf(models.Unavailable, "Cannot open the garage %s: %v. Check QAUTO_DATABASE.", place, err)
	}
	return models.Errorf(models.Unavailable, "Cannot open the garage %s. %v", place, err)
}
