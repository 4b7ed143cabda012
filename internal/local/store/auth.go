package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"time"
)

// Session is one sign-in. Only a hash of its sid is stored, so a copy of the database signs nobody in.
type Session struct {
	SID        string
	Start, End time.Time
}

var sessionQuery = `SELECT user_id, ` + ownerOf("user_sessions.user_id") +
	` FROM user_sessions WHERE sid_hash = $1 AND expires_at > $2`

// SessionUser returns the account that a sid is signed in to and the garage that it uses, or ErrNotFound.
func (r Reader) SessionUser(ctx context.Context, sid string, now time.Time) (Access, error) {
	return one(ctx, r, accessFields, sessionQuery, hashSecret(sid), now.Unix())
}

// SessionEmail is SessionUser for the account's email.
func (r Reader) SessionEmail(ctx context.Context, sid string, now time.Time) (string, error) {
	return one(ctx, r, column[string], `SELECT COALESCE(email, '')
		FROM user_sessions JOIN user_accounts ON user_accounts.id = user_id
		WHERE sid_hash = $1 AND expires_at > $2`, hashSecret(sid), now.Unix())
}

// AddSession stores a session and purges those that ended before it.
func (tx Tx) AddSession(ctx context.Context, session Session) error {
	if err := tx.exec(ctx, `DELETE FROM user_sessions WHERE expires_at <= $1`, session.Start.Unix()); err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO user_sessions (sid_hash, user_id, expires_at) VALUES ($1, $2, $3)`,
		hashSecret(session.SID), tx.user, session.End.Unix())
}

// DeleteSession ends a session.
func (tx Tx) DeleteSession(ctx context.Context, sid string) error {
	return tx.exec(ctx, `DELETE FROM user_sessions WHERE sid_hash = $1`, hashSecret(sid))
}

// DeleteOtherSessions ends all of the account's sessions but one.
func (tx Tx) DeleteOtherSessions(ctx context.Context, keptSID string) error {
	return tx.exec(ctx, `DELETE FROM user_sessions WHERE user_id = $1 AND sid_hash <> $2`, tx.user, hashSecret(keptSID))
}

// hashSecret needs no salt and no slow hash, since a sid or a code is random.
func hashSecret(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}
