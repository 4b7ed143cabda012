package session

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// SignedIn is the outcome of a sign-up or sign-in.
type SignedIn struct {
	Caller  models.Caller
	Account models.Account
	// Handle identifies the new session on a shared server. It is empty elsewhere.
	Handle models.Handle
}

// SignUp creates an account and signs it in.
func (m *Manager) SignUp(ctx context.Context, form models.SignUp) (SignedIn, error) {
	session, err := m.Register(ctx, form)
	if err != nil {
		return SignedIn{}, err
	}
	return m.activate(models.Caller{Account: form.Email, Password: string(form.Password)}, session), nil
}

// Register creates an account, and leaves who is calling as it was.
func (m *Manager) Register(ctx context.Context, form models.SignUp) (qauto.Session, error) {
	if m.options.SignUpClosed {
		return qauto.Session{}, models.Errorf(
			models.Refused,
			"Sign-up is closed. Ask whoever runs this server for an account.",
		)
	}
	credentials := models.Credentials{Email: form.Email, Password: string(form.Password)}
	if refusal := callerFromArguments(credentials).Refusal; refusal != nil {
		return qauto.Session{}, refusal
	}
	if err := form.Validate(); err != nil {
		return qauto.Session{}, err
	}
	session, err := m.signIns.limited(func() (qauto.Session, error) { return m.client.SignUp(ctx, form) })
	if err == nil || models.HasCode(err, models.OutcomeUnknown) {
		m.signIns.forget(credentials) // anything cached is from before this account existed
	}
	return session, m.explainSignUp(ctx, err)
}

// explainSignUp adds what to change to those of QAuto's refusals that do not say.
func (m *Manager) explainSignUp(ctx context.Context, err error) error {
	switch mistake := qauto.MistakeIn(err); {
	case mistake == qauto.EmailTaken:
		return models.Advise(models.Explain(err, "Use another email."), "signin", "If the account is yours, call signin.")
	case (mistake == qauto.BadName || mistake == qauto.BadLastName) && m.client.IsPlainQAuto(ctx):
		return models.Explain(err, "Write names in the Latin letters A to Z only.")
	}
	return err
}

// SignIn starts a new session. If it fails, who is calling stays as it was.
func (m *Manager) SignIn(ctx context.Context, credentials models.Credentials) (SignedIn, error) {
	caller := callerFromArguments(credentials)
	if caller.Refusal != nil {
		return SignedIn{}, caller.Refusal
	}
	session, err := m.signIns.fresh(ctx, credentials)
	if err != nil {
		return SignedIn{}, m.explainSignIn(credentials, err)
	}
	return m.activate(caller, session), nil
}

func callerFromArguments(credentials models.Credentials) models.Caller {
	return callerWith(credentials, models.InvalidInput, "the argument email", "the argument password")
}

// activate makes a new session usable: by a handle on a shared server, and as the current account elsewhere.
func (m *Manager) activate(caller models.Caller, session qauto.Session) SignedIn {
	signedIn := SignedIn{Caller: caller, Account: session.Account}
	if m.options.Shared {
		signedIn.Handle = models.Handle(m.sealer.seal(caller.Account, session.SID))
	} else {
		m.signIns.remember(credentialsOf(caller), session.SID)
		m.current.Store(&caller)
	}
	return signedIn
}

// Confirm is a sign-in without arguments: it checks the request's account on a shared server,
// and elsewhere goes back to the configured one.
func (m *Manager) Confirm(ctx context.Context, caller models.Caller) (SignedIn, error) {
	if !m.options.Shared {
		caller = m.own()
	}
	account, err := m.accountOf(ctx, caller)
	if err != nil {
		return SignedIn{}, err
	}
	m.current.Store(nil)
	return SignedIn{Caller: caller, Account: account}, nil
}

// accountOf signs in only a caller who has no session yet, because QAuto allows 30 sign-ins a minute.
func (m *Manager) accountOf(ctx context.Context, caller models.Caller) (models.Account, error) {
	if credentials := credentialsOf(caller); caller.Password != "" && !m.Verified(caller) {
		session, err := m.signIns.fresh(ctx, credentials)
		if err == nil {
			m.signIns.remember(credentials, session.SID)
		}
		return session.Account, m.explainSignIn(credentials, err)
	}
	api, err := m.API(ctx, caller)
	if err != nil {
		return models.Account{}, err
	}
	return api.Account(ctx)
}

// SignOut ends the caller's grant, or the session that signin or signup started, and returns who later calls will be.
func (m *Manager) SignOut(ctx context.Context, caller models.Caller) (next models.Caller, err error) {
	if caller.Grant != nil {
		return models.Caller{}, caller.Grant.End(ctx, "the user signed out")
	}
	if m.options.Shared {
		// QAuto answers ok even for a session that has already ended, so check it first.
		if _, err := m.accountOf(ctx, caller); err != nil {
			return models.Caller{}, err
		}
		if caller.SID == "" || caller.SID == m.options.OwnerSID {
			return caller, nil // an account from headers or settings cannot be signed out
		}
		return models.Caller{}, m.client.As(caller.Account, qauto.WithSID(caller.SID)).SignOut(ctx)
	}
	if sid := m.Forget(caller); sid != "" {
		// Nobody else has this sid, so it does no harm if this request fails.
		_ = m.client.As(caller.Account, qauto.WithSID(sid)).SignOut(ctx)
	}
	return m.own(), nil
}

// Forget drops all that is remembered of a caller, and returns the sid that it had.
func (m *Manager) Forget(caller models.Caller) (sid string) {
	if current := m.current.Load(); current != nil &&
		models.FoldEmail(current.Account) == models.FoldEmail(caller.Account) {
		m.current.CompareAndSwap(current, nil)
	}
	return m.signIns.forget(credentialsOf(caller))
}
