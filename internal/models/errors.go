// Package models holds the records of QAuto and of the logbook, their limits and the one error type.
// Every other layer speaks in these types, and they depend on no other layer.
package models

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// Code says what kind of failure an Error is, so that a caller can act on it.
type Code string

// The codes of the reply format.
const (
	InvalidInput   Code = "invalid_input"
	NotSignedIn    Code = "not_signed_in"
	NotFound       Code = "not_found"
	Ambiguous      Code = "ambiguous"
	Refused        Code = "refused"
	RateLimited    Code = "rate_limited"
	Unavailable    Code = "unavailable"
	OutcomeUnknown Code = "outcome_unknown"
	Internal       Code = "internal"
)

// Choices lists every code.
func (Code) Choices() []string {
	return names(InvalidInput, NotSignedIn, NotFound, Ambiguous, Refused, RateLimited, Unavailable, OutcomeUnknown,
		Internal)
}

// Error is a failure whose message is safe to show: it says what to change and holds no secret.
type Error struct {
	Code    Code
	Message string
	Advice  []Advice
	Facts   []Fact
	// UnknownArgument is the name of the unknown argument for which a call is refused.
	UnknownArgument string
	// StatusCode is QAuto's HTTP status, where it answered.
	StatusCode int
	// Said is QAuto's own message, where it gave one.
	Said string
	// RetryAfter is how long a rate limit lasts.
	RetryAfter time.Duration
	// ReplyLost says that a write was sent and its reply never came.
	ReplyLost bool
	// StillRunning says that we stopped waiting, so QAuto may still carry the request out.
	StillRunning bool
}

// Advice is a sentence that sends a caller to a tool. It is shown only where that tool is offered.
type Advice struct {
	Tool, Text string
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an *Error with a formatted message.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// InternalMessage is all that a caller is told of a bug.
const InternalMessage = "The server failed unexpectedly. Its log on stderr has the details."

// AsError returns the *Error in err. Any other error is a bug of ours, and its text is not safe to show.
func AsError(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	return &Error{Code: Internal, Message: InternalMessage}
}

// HasCode reports whether err is an *Error with this code.
func HasCode(err error, code Code) bool {
	return err != nil && AsError(err).Code == code
}

// Explain returns err with a sentence added to its message.
func Explain(err error, format string, args ...any) error {
	known, ok := errors.AsType[*Error](err)
	if !ok {
		return Explained{err, fmt.Sprintf(format, args...)}
	}
	explained := *known
	explained.Message += " " + fmt.Sprintf(format, args...)
	return &explained
}

// Explained holds the sentence for an error that has no message yet, such as a broken rule.
type Explained struct {
	Cause    error
	Sentence string
}

func (e Explained) Error() string { return e.Cause.Error() }
func (e Explained) Unwrap() error { return e.Cause }

// Missing is the error for an id that no record has.
func Missing(kind Kind, id ID) *Error {
	lister := "get_" + kind.Collection()
	advice := Advice{Tool: lister, Text: "Look it up with " + lister + "."}
	if kind == FileKind {
		advice = Advice{Tool: "get_costs", Text: "get_cars, get_expenses and get_costs list each record's files."}
	}
	return &Error{Code: NotFound, Message: fmt.Sprintf("No %s has the id %d.", kind, id), Advice: []Advice{advice}}
}

// Advise returns err with a sentence that sends the caller to a tool.
func Advise(err error, tool, sentence string) error {
	advised := *AsError(err)
	advised.Advice = append(slices.Clip(advised.Advice), Advice{Tool: tool, Text: sentence})
	return &advised
}

// ErrCancelled is the error of a call that was cancelled while it had no write under way.
var ErrCancelled = Errorf(Unavailable, "The call was cancelled.")
