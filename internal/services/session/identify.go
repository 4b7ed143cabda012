package session

import (
	"qauto-mcp/internal/models"
)

// Claim is what one request to a shared server says about its sender.
type Claim struct {
	// Handle is the session argument.
	Handle string
	// Headers are the credentials in the request's headers.
	Headers models.Credentials
	// MayUseOwn allows a request that names nobody to act as the server's own account.
	MayUseOwn bool
}

// Identify finds out who is calling, without asking QAuto.
// Credentials that cannot be used give a Refusal, never the next account in the order.
func (m *Manager) Identify(claim Claim) models.Caller {
	switch {
	case !m.options.Shared:
		if current := m.current.Load(); current != nil {
			return *current
		}
	case claim.Handle != "" && m.options.OAuth:
		if sender := callerFromHeaders(claim.Headers); sender.Refusal != nil {
			return sender
		}
		caller := m.sealer.open(claim.Handle)
		caller.Sender = claim.Headers
		return caller
	case claim.Handle != "":
		return m.sealer.open(claim.Handle)
	case claim.Headers != models.Credentials{}:
		return callerFromHeaders(claim.Headers)
	case !claim.MayUseOwn:
		return models.Caller{}
	}
	return m.own()
}

func callerFromHeaders(headers models.Credentials) models.Caller {
	return callerWith(headers, models.NotSignedIn, "the header X-QAuto-Email (or QAUTO_EMAIL)",
		"the header X-QAuto-Password (or QAUTO_PASSWORD)")
}

// Verified reports whether a caller has shown more than a claim to its account.
func (m *Manager) Verified(caller models.Caller) bool {
	if caller.SID != "" {
		return true
	}
	_, signedIn := m.signIns.cached(keyOf(credentialsOf(caller)))
	return signedIn
}

// own is the server's own account: the configured one, else the built-in owner, else nobody.
func (m *Manager) own() models.Caller {
	switch {
	case m.options.Own != models.Credentials{}:
		return callerWith(m.options.Own, models.NotSignedIn, "the setting QAUTO_EMAIL", "the setting QAUTO_PASSWORD")
	case m.options.OwnerSID != "":
		return models.Caller{Account: models.OwnerAccount, SID: m.options.OwnerSID}
	}
	return models.Caller{}
}

// callerWith checks a pair before any sign-in is tried. The sources say where each half came from.
func callerWith(pair models.Credentials, code models.Code, emailSource, passwordSource string) models.Caller {
	const longestValue = 254 // of an email address; it also bounds what the caches and logs hold
	for _, half := range []struct{ value, source string }{{pair.Email, emailSource}, {pair.Password, passwordSource}} {
		switch {
		case models.IsPlaceholder(half.value):
			return refused(
				code,
				"The value of %s is an unexpanded ${...} placeholder. "+
					"Define that variable where the host runs, or give the value itself.",
				half.source,
			)
		case half.value == "":
			return refused(code,
				"Only half of the credentials came: %s is missing. Give both the email and the password, or neither.", half.source)
		case len(half.value) > longestValue:
			return refused(code, "The value of %s is longer than %d characters.", half.source, longestValue)
		}
	}
	return models.Caller{Account: pair.Email, Password: pair.Password}
}

func refused(code models.Code, format string, args ...any) models.Caller {
	return models.Caller{Refusal: models.Errorf(code, format, args...)}
}

// Proved reports whether a caller has shown its right to the account, even if that sign-in has expired since.
// It grants no access. It only says whose share of a busy server a request may use.
func (m *Manager) Proved(caller models.Caller) bool {
	if caller.Password == "" {
		return caller.SID != ""
	}
	sid, _ := m.signIns.cached(keyOf(credentialsOf(caller)))
	return sid != ""
}
