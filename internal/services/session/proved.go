package session

import "qauto-mcp/internal/models"

// Proved reports whether a caller has shown its right to the account, even if that sign-in has expired since.
// It grants no access. It only says whose share of a busy server a request may use.
func (m *Manager) Proved(caller models.Caller) bool {
	if caller.Password == "" {
		return caller.SID != ""
	}
	sid, _ := m.signIns.cached(keyOf(credentialsOf(caller)))
	return sid != ""
}
