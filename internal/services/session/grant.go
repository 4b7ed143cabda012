package session

import (
	"context"
	"sync/atomic"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

var errGrantEnded = models.Errorf(models.NotSignedIn, "This app's sign-in has ended. Ask the user to connect it again.")

// Authenticate starts a session for the OAuth page, and leaves who is calling as it was.
func (m *Manager) Authenticate(ctx context.Context, credentials models.Credentials) (qauto.Session, error) {
	if refusal := callerFromArguments(credentials).Refusal; refusal != nil {
		return qauto.Session{}, refusal
	}
	return m.signIns.fresh(ctx, credentials)
}

// withGrant sends a grant's sid. When QAuto refuses it, the grant gets a new one or ends.
func (m *Manager) withGrant(caller models.Caller) qauto.Authorizer {
	var current atomic.Pointer[string] // one call may send several requests at once
	current.Store(&caller.SID)
	return func(ctx context.Context, send func(sid string) error) error {
		sid := *current.Load()
		// The first renewal may come from the cache, whose sid can have expired too.
		const mostRenewals = 2
		for renewals := 0; ; renewals++ {
			err := send(sid)
			if renewals == mostRenewals || !models.HasCode(err, models.NotSignedIn) {
				return err
			}
			if sid, err = m.renewGrant(ctx, caller, sid); err != nil {
				return err
			}
			current.Store(new(sid))
		}
	}
}

// renewGrant ends a grant that has no password, or a wrong one. A rate limit or an outage does not end it.
func (m *Manager) renewGrant(ctx context.Context, caller models.Caller, refusedSID string) (sid string, err error) {
	if caller.Password != "" {
		sid, err = m.signIns.sid(ctx, credentialsOf(caller), refusedSID)
	}
	switch {
	case caller.Password == "" || models.HasCode(err, models.NotSignedIn):
		if err := caller.Grant.End(ctx, "its session or password was refused"); err != nil {
			return "", err
		}
		return "", errGrantEnded
	case err != nil:
		return "", err
	}
	return sid, caller.Grant.SaveSID(ctx, sid)
}

// EndGrants disconnects the apps of an account that was deleted, or has a new email or password.
// The local garage does this itself, but a remote QAuto knows nothing of our grants.
func (m *Manager) EndGrants(ctx context.Context, caller models.Caller) error {
	if m.options.EndGrants == nil {
		return nil
	}
	if err := m.options.EndGrants(context.WithoutCancel(ctx), caller.Account); err != nil {
		return models.Explain(err, "The account was changed, but its connected apps could not be signed out.")
	}
	return nil
}
