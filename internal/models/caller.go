package models

import (
	"context"
	"strings"
)

// OwnerAccount names the local garage's built-in owner, who has no email.
const OwnerAccount = "local"

// HandlePrefix starts every session handle, so that one is recognised under a wrong argument name too.
const HandlePrefix = "qauto_"

// Caller is who one call comes from. It is settled once, before the call starts, and passed down by value.
type Caller struct {
	// Account is the email, or OwnerAccount. It is empty when the call names nobody.
	Account string
	// Password lets a caller be signed in again. A caller without one has only its SID.
	Password string
	SID      string
	// Grant is set for a caller with an OAuth token.
	Grant Grant
	// Sender is the credentials in the headers of a caller with a handle, where a handle alone is not enough.
	Sender Credentials
	// Refusal says why the call's credentials cannot be used.
	// It is returned only when an account is needed, so other calls still work.
	Refusal error
	// Receipt makes all writes of the call one change. Without it they cannot be undone.
	Receipt *Receipt
}

// Grant is a user's consent that one app may act as their account.
type Grant interface {
	// SaveSID stores the session that replaces an expired one.
	SaveSID(ctx context.Context, sid string) error
	// End stops all of its tokens. The reason goes to the log.
	End(ctx context.Context, reason string) error
}

// String keeps the secrets out of anything that prints a Caller.
func (c Caller) String() string { return c.Account }

// Progress is told of each step of a long call.
type Progress func(done, total int)

// IsPlaceholder reports whether a value is a ${NAME} that a host should have expanded.
func IsPlaceholder(value string) bool {
	return strings.HasPrefix(value, "${") && strings.HasSuffix(value, "}")
}
