package oauth

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"time"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/seal"
)

const (
	codeLifetime   = time.Minute
	accessLifetime = time.Hour
	// grantLifetime starts again at each refresh, and when a cookie is renewed.
	grantLifetime = 30 * 24 * time.Hour
)

// kind is what a sealed text may be used as.
type kind string

const (
	authorizationCode kind = "code"
	accessToken       kind = "access token"
	refreshToken      kind = "refresh token"
	browserCookie     kind = "cookie"
)

// claims are the content of a code, a token or a cookie. The short names keep it short.
type claims struct {
	Grant string `json:"g"`
	// Key opens the grant's secrets. The server keeps no copy, so its database alone signs nobody in.
	Key     string `json:"k"`
	Account string `json:"a"`
	// Client is the digest of the app's id.
	Client     string `json:"c"`
	ReadOnly   bool   `json:"r,omitempty"`
	Generation int64  `json:"n,omitempty"`
	ExpiresAt  int64  `json:"e"`

	// Only a code has these. Redirect is a digest.
	Challenge string `json:"p,omitempty"`
	Redirect  string `json:"u,omitempty"`
}

// purpose binds a token to its kind, its audience and its backend. For any other it does not open.
func (s *Server) purpose(k kind) string { return string(k) + " " + s.resource() + " " + s.backend }

func (s *Server) issue(k kind, c claims, lifetime time.Duration) string {
	c.ExpiresAt = s.now().Add(lifetime).Unix()
	return s.key.SealJSON(s.purpose(k), c)
}

// open returns the claims of a token that is ours and has not expired. Its grant may have ended.
func (s *Server) open(k kind, text string) (c claims, ok bool) {
	ok = s.key.OpenJSON(s.purpose(k), text, &c)
	return c, ok && s.now().Unix() < c.ExpiresAt
}

// secrets let a grant act as its account.
type secrets struct {
	SID string `json:"sid"`
	// Credentials are kept only for a remote QAuto, whose sessions last a day. The email is as it was typed.
	models.Credentials
}

// grant is a stored grant that a token has opened. It implements models.Grant.
type grant struct {
	store.Grant
	server  *Server
	key     seal.Key
	secrets secrets
}

// startGrant stores a user's consent. It lasts only as long as a code, until its next generation is stored.
func (s *Server) startGrant(ctx context.Context, app string, readOnly bool, user models.Caller) (claims, error) {
	c := claims{Grant: rand.Text(), Key: rand.Text(), Account: models.FoldEmail(user.Account), ReadOnly: readOnly}
	kept, localSID := secrets{SID: user.SID}, user.SID
	if s.isRemote() {
		kept.Credentials, localSID = models.Credentials{Email: user.Account, Password: user.Password}, ""
	}
	row := store.Grant{
		ID: c.Grant, Account: c.Account, App: app,
		Secrets: seal.NewKey(c.Key).SealJSON(c.Grant, kept), ExpiresAt: s.now().Add(codeLifetime).Unix(),
	}
	if err := s.db.AddGrant(ctx, row, localSID, s.now()); err != nil {
		return claims{}, err
	}
	s.log.InfoContext(ctx, "grant started", "account", row.Account, "app", row.App, "read_only", c.ReadOnly)
	return c, nil
}

var errGrantEnded = refuse("invalid_grant", "This sign-in has ended. Sign in again.")

// findGrant reads the database each time, so a grant that ends does so at once and on every replica.
func (s *Server) findGrant(ctx context.Context, c claims) (*grant, error) {
	row, err := s.db.Grant(ctx, c.Grant, s.now())
	if errors.Is(err, store.ErrNotFound) {
		return nil, errGrantEnded
	}
	if err != nil {
		return nil, err
	}
	found := &grant{Grant: row, server: s, key: seal.NewKey(c.Key)}
	if !found.key.OpenJSON(row.ID, row.Secrets, &found.secrets) {
		return nil, errGrantEnded
	}
	return found, nil
}

// endGrant ends a grant, unless it has ended already.
func (s *Server) endGrant(ctx context.Context, c claims, reason string) error {
	current, err := s.findGrant(ctx, c)
	if errors.Is(err, errGrantEnded) {
		return nil
	}
	if err != nil {
		return err
	}
	return current.End(ctx, reason)
}

func (g *grant) caller() models.Caller {
	account := cmp.Or(g.secrets.Email, g.Account)
	return models.Caller{Account: account, SID: g.secrets.SID, Password: g.secrets.Password, Grant: g}
}

func (g *grant) SaveSID(ctx context.Context, sid string) error {
	sealed := g.key.SealJSON(g.ID, secrets{SID: sid, Credentials: g.secrets.Credentials})
	return g.server.db.SaveGrantSecrets(ctx, g.ID, sealed)
}

func (g *grant) End(ctx context.Context, reason string) error {
	// A caller that hangs up must not keep the grant alive.
	if err := g.server.db.DeleteGrant(context.WithoutCancel(ctx), g.ID); err != nil {
		return err
	}
	g.server.log.InfoContext(ctx, "grant ended", "account", g.Account, "app", g.App, "reason", reason)
	return nil
}
