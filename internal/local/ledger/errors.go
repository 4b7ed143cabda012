package ledger

import (
	"errors"

	"qauto-mcp/internal/local/store"
)

// What the ledger refuses, besides the violations of package logbook and invalid records.
var (
	ErrNotSignedIn      = errors.New("no such session")
	ErrAccountGone      = store.ErrAccountGone
	ErrEmailTaken       = store.ErrEmailTaken
	ErrWrongCredentials = errors.New("wrong email or password")
	ErrWrongPassword    = errors.New("wrong password")
	ErrSameEmail        = errors.New("the new email is the old one")
	ErrSamePassword     = errors.New("the new password is the old one")
	ErrStale            = errors.New("the account has changed since that revision")
	ErrNoChange         = errors.New("no such change")
	ErrKeyTaken         = store.ErrKeyTaken
	ErrWrongInvite      = errors.New("no such invite code")
	ErrNoMember         = errors.New("no such member")
	ErrOwnerCannotJoin  = errors.New("the built-in owner cannot join a garage")
	ErrOtherGarage      = errors.New("the account has joined or left a garage during the request")
	ErrNoContent        = errors.New("no bytes with that hash")
	ErrContentFreed     = errors.New("the bytes of a deleted file are gone")
	ErrNoCalendar       = errors.New("no such calendar")
	ErrMileageRange     = errors.New("the mileage is out of range")
)

// NotFound is a record that is not there, or is another account's. So nobody learns which ids exist.
type NotFound = store.NotFound

// BadFill is the fill of a batch that cannot be stored whatever the log holds. They are numbered from 1.
type BadFill struct{ Number int }

func (BadFill) Error() string { return "a fill of the batch is invalid" }
