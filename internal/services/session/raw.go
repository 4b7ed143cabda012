package session

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// ForRawRequest is API for a tester, who must see a 401: it keeps to the caller's session even when that has ended.
func (m *Manager) ForRawRequest(ctx context.Context, caller models.Caller) (*qauto.Client, error) {
	sid, loggedOut := m.loggedOutOf(caller)
	if !loggedOut {
		var err error
		if sid, err = m.sidOf(ctx, caller); err != nil {
			return nil, err
		}
	}
	client := m.client.As(caller.Account, qauto.WithSID(sid))
	// If this fails, the request itself will show why.
	if knowing, err := client.WithCapabilities(ctx); err == nil {
		client = knowing
	}
	return client.Undoable(caller.Receipt), nil
}

// ForNewCredentials is ForRawRequest for a request that may change the caller's email or password. The session that
// makes such a change outlives it, so it must not be the cached one, which serves all who send the old pair.
// Call done after the request: hosted QAuto may not end the cached session by itself.
func (m *Manager) ForNewCredentials(
	ctx context.Context, caller models.Caller,
) (api *qauto.Client, done func(), err error) {
	credentials := credentialsOf(caller)
	if _, loggedOut := m.loggedOutOf(caller); caller.Password != "" && !loggedOut {
		session, err := m.signIns.fresh(ctx, credentials)
		if err != nil {
			return nil, nil, m.explainSignIn(credentials, err)
		}
		caller.SID = session.SID
	}
	api, err = m.ForRawRequest(ctx, caller)
	return api, func() { m.signIns.forget(credentials) }, err
}

// NoteLogout remembers that a raw request has logged out of a sid. Raw requests go on sending it, so that a tester
// sees whether QAuto has really ended it.
func (m *Manager) NoteLogout(caller models.Caller, sid string) {
	if sid == m.options.OwnerSID {
		sid = "" // the owner's session cannot end, so it is left out instead
	}
	if m.signsInByItself(caller) {
		m.signIns.loggedOut.Add(keyOf(credentialsOf(caller)), sid)
	}
}

func (m *Manager) loggedOutOf(caller models.Caller) (sid string, loggedOut bool) {
	if !m.signsInByItself(caller) {
		return "", false
	}
	return m.signIns.loggedOut.Get(keyOf(credentialsOf(caller)))
}

// signsInByItself is false for a handle and a token, which bring their own session.
func (m *Manager) signsInByItself(caller models.Caller) bool {
	isOwner := caller.SID != "" && caller.SID == m.options.OwnerSID
	return caller.Grant == nil && (caller.Password != "" || isOwner)
}
