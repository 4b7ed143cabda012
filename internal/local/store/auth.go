package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"qauto-mcp/internal/models"
)

// Session is one sign-in. Only a hash of its sid is stored, so a copy of the database signs nobody in.
type Session struct {
	SID        string
	Start, End time.Time
}

// SessionUser returns the account that a sid is signed in to, or ErrNotFound.
func (r Reader) SessionUser(ctx context.Context, sid string, now time.Time) (models.ID, error) {
	return one(ctx, r, column[models.ID], `SELECT user_id FROM user_sessions WHERE sid_hash = $1 AND expires_at > $2`,
		hashSID(sid), now.Unix())
}

// SessionEmail is SessionUser for the account's email.
func (r Reader) SessionEmail(ctx context.Context, sid string, now time.Time) (string, error) {
	return one(ctx, r, column[string], `SELECT COALESCE(email, '')
		FROM user_sessions JOIN user_accounts ON user_accounts.id = user_id
		WHERE sid_hash = $1 AND expires_at > $2`, hashSID(sid), now.Unix())
}

// AddSession stores a session and purges those that ended before it.
func (tx Tx) AddSession(ctx context.Context, session Session) error {
	if err := tx.exec(ctx, `DELETE FROM user_sessions WHERE expires_at <= $1`, session.Start.Unix()); err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO user_sessions (sid_hash, user_id, expires_at) VALUES ($1, $2, $3)`,
		hashSID(session.SID), tx.user, session.End.Unix())
}

// DeleteSession ends a session.
func (tx Tx) DeleteSession(ctx context.Context, sid string) error {
	return tx.exec(ctx, `DELETE FROM user_sessions WHERE sid_hash = $1`, hashSID(sid))
}

// DeleteOtherSessions ends all of the account's sessions but one.
func (tx Tx) DeleteOtherSessions(ctx context.Context, keptSID string) error {
	return tx.exec(ctx, `DELETE FROM user_sessions WHERE user_id = $1 AND sid_hash <> $2`, tx.user, hashSID(keptSID))
}

// hashSID needs no salt and no slow hash, since a sid is random.
func hashSID(sid string) string {
	sum := sha256.Sum256([]byte(sid))
	return hex.EncodeToString(sum[:])
}
