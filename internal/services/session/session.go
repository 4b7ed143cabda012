// Package session knows who is calling, keeps their sid, and signs them in again when it expires.
package session

import (
	"cmp"
	"context"
	"crypto/rand"
	"sync/atomic"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/seal"
	"qauto-mcp/internal/services/qauto"
)

// Options set up a Manager.
type Options struct {
	// Own is the server's own account, from the settings. It may be empty.
	Own models.Credentials
	// OwnerSID is the session of the local garage's built-in owner. It is empty on a remote backend.
	OwnerSID string
	// Shared says that many people use this server, so no call may change who another caller is.
	Shared bool
	// Secret seals handles and gives throwaway accounts their passwords. It may be empty.
	Secret string
	// ThrowawayKey stands in for an empty Secret, but only for throwaway accounts: handles still end at a restart.
	ThrowawayKey seal.KeptSecret
	// OAuth says that every request must prove an account, which a handle alone does not.
	OAuth bool
	// SignUpClosed keeps this server from passing sign-ups to a remote QAuto, which knows nothing of MCP_SIGNUP.
	SignUpClosed bool
	// EndGrants, if set, ends the OAuth grants to an email.
	EndGrants func(ctx context.Context, email string) error
}

// Manager turns what a request says about its sender into a signed-in client.
type Manager struct {
	options Options
	client  *qauto.Client
	signIns *signIns
	sealer  sealer
	locks   accountLocks
	// processSecret is the last resort, and ends with the process.
	processSecret string
	// current is the last account that signed in on a server with one user.
	current atomic.Pointer[models.Caller]
}

// New returns a Manager. It signs nobody in until a call needs it.
func New(client *qauto.Client, options Options) *Manager {
	processSecret := rand.Text()
	return &Manager{
		options: options, client: client, signIns: newSignIns(client, options.Shared),
		sealer: newSealer(cmp.Or(options.Secret, processSecret), client.Backend().BaseURL), processSecret: processSecret,
	}
}

// API returns a client that acts as the caller, who is signed in first if need be.
func (m *Manager) API(ctx context.Context, caller models.Caller) (*qauto.Client, error) {
	sid, err := m.sidOf(ctx, caller)
	if err != nil {
		return nil, err
	}
	authorize := qauto.WithSID(sid)
	switch {
	case caller.Grant != nil:
		authorize = m.withGrant(caller)
	case caller.SID == "":
		authorize = m.withPassword(credentialsOf(caller))
	case caller.SID == m.options.OwnerSID:
		m.signIns.loggedOut.Remove(keyOf(credentialsOf(caller))) // that is all it takes to sign the owner in again
	}
	client, err := m.client.As(caller.Account, authorize).WithCapabilities(ctx)
	if err != nil {
		return nil, err
	}
	return client.Undoable(caller.Receipt), nil
}

// sidOf returns the caller's session, which may have ended. A caller who has only a password is signed in.
func (m *Manager) sidOf(ctx context.Context, caller models.Caller) (string, error) {
	switch {
	case caller.Refusal != nil:
		return "", caller.Refusal
	case caller.Sender != models.Credentials{} && caller.SID != "":
		_, err := m.signIns.sid(ctx, caller.Sender, "")
		return caller.SID, m.explainSignIn(caller.Sender, err)
	case caller.Grant != nil || caller.SID != "":
		return caller.SID, nil
	case caller.Account == "":
		return "", m.noAccountError()
	}
	sid, err := m.signIns.sid(ctx, credentialsOf(caller), "")
	return sid, m.explainSignIn(credentialsOf(caller), err)
}

// withPassword sends the cached sid, and signs in again when QAuto refuses it.
func (m *Manager) withPassword(credentials models.Credentials) qauto.Authorizer {
	return func(ctx context.Context, send func(sid string) error) error {
		// A 401 means that the request was not carried out, so even a write may be sent again.
		var refusedSID string
		for renewed := false; ; renewed = true {
			sid, err := m.signIns.sid(ctx, credentials, refusedSID)
			if err != nil {
				return m.explainSignIn(credentials, err)
			}
			if err = send(sid); renewed || !models.HasCode(err, models.NotSignedIn) {
				return err
			}
			refusedSID = sid
		}
	}
}

// Guest returns a client that acts as nobody.
func (m *Manager) Guest() *qauto.Client { return m.client }

func (m *Manager) noAccountError() error {
	signUpAdvice := models.Advice{Tool: "signup", Text: "Call signup if there is no account yet."}
	if m.options.Shared {
		return &models.Error{
			Code: models.NotSignedIn,
			Message: "This request names no account. " +
				"The host can send the headers X-QAuto-Email and X-QAuto-Password; a proxy such as nginx drops the forms with " +
				"underscores. " +
				"The server's own account is used only where MCP_FALLBACK_ACCOUNT allows it.",
			Advice: []models.Advice{
				{Tool: "signin", Text: "Call signin and pass its data.session as the session argument."}, signUpAdvice,
			},
		}
	}
	return &models.Error{
		Code: models.NotSignedIn,
		Message: "Nobody is signed in. To sign in at every start, set QAUTO_EMAIL and QAUTO_PASSWORD in the env file, " +
			"whose path `qauto-mcp doctor` shows.",
		Advice: []models.Advice{
			{Tool: "signin", Text: "To sign in now, call signin with an email and password."}, signUpAdvice,
		},
	}
}

// explainSignIn adds the likely reason to a refused sign-in.
func (m *Manager) explainSignIn(credentials models.Credentials, err error) error {
	if !models.HasCode(err, models.NotSignedIn) {
		return err
	}
	if credentials == m.options.Own {
		err = models.Explain(err, "Check QAUTO_EMAIL and QAUTO_PASSWORD.")
	}
	if m.options.OwnerSID != "" && !m.options.Shared { // the users of a shared server cannot change its settings
		err = models.Explain(err,
			"This is the local garage, which has accounts of its own; QAUTO_BASE_URL selects the hosted service.")
	}
	return err
}

func credentialsOf(caller models.Caller) models.Credentials {
	return models.Credentials{Email: caller.Account, Password: caller.Password}
}
