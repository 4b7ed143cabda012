package store

import (
	"context"
	"slices"
	"time"

	"qauto-mcp/internal/models"
)

// Access is an account that acts, and the owner of the garage that it acts on. They differ for a member.
type Access struct{ Actor, Owner models.ID }

func accessFields(a *Access) []any { return []any{&a.Actor, &a.Owner} }

// IsMember reports whether the garage is another's.
func (a Access) IsMember() bool { return a.Actor != a.Owner }

// ownerOf is the SQL for Access.Owner of the account whose id is in a column.
func ownerOf(column string) string {
	return `COALESCE((SELECT owner_id FROM garage_members WHERE garage_members.user_id = ` + column + `), ` + column + `)`
}

// Own returns the transaction on the actor's own account. For a member that is not the garage's, so undo does not
// learn of its writes.
func (tx Tx) Own(ctx context.Context) (Tx, error) {
	if tx.actor == tx.user {
		return tx, nil
	}
	return tx.lock(ctx, Access{Actor: tx.actor, Owner: tx.actor})
}

// Members returns the accounts that have joined the garage, by email.
func (g Garage) Members(ctx context.Context) ([]string, error) {
	emails, err := all(ctx, g.Reader, column[string], `SELECT email FROM user_accounts
		WHERE id IN (SELECT user_id FROM garage_members WHERE owner_id = $1)`, g.user)
	slices.Sort(emails) // the two databases would sort differently
	return emails, err
}

// Invite stores the hash of the garage's invite code, in the place of any earlier one.
func (tx Tx) Invite(ctx context.Context, code string, end time.Time) error {
	return tx.exec(ctx, `INSERT INTO garage_invites (owner_id, code_hash, expires_at) VALUES ($1, $2, $3)
		ON CONFLICT (owner_id) DO UPDATE SET code_hash = excluded.code_hash, expires_at = excluded.expires_at`,
		tx.user, hashSecret(code), end.Unix())
}

// Inviter returns the owner of the garage that a code lets an account join, or ErrNotFound.
func (r Reader) Inviter(ctx context.Context, code string, now time.Time) (models.ID, error) {
	return one(ctx, r, column[models.ID], `SELECT owner_id FROM garage_invites WHERE code_hash = $1 AND expires_at > $2`,
		hashSecret(code), now.Unix())
}

// EndInvite ends the garage's invite code, if it has one.
func (tx Tx) EndInvite(ctx context.Context) error {
	return tx.exec(ctx, `DELETE FROM garage_invites WHERE owner_id = $1`, tx.user)
}

// Join makes the actor a member of the garage, and ends the invite codes of both.
func (tx Tx) Join(ctx context.Context) error {
	if err := tx.exec(ctx, `DELETE FROM garage_invites WHERE owner_id IN ($1, $2)`, tx.actor, tx.user); err != nil {
		return err
	}
	// The garage's revision passes the member's own. So a write that was planned for one is stale in the other.
	err := tx.exec(ctx, `UPDATE user_accounts SET revised_by = '',
		revision = (SELECT MAX(revision) + 1 FROM user_accounts WHERE id IN ($1, $2)) WHERE id = $2`, tx.actor, tx.user)
	if err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO garage_members (user_id, owner_id, last_change)
		VALUES ($1, $2, (SELECT COALESCE(MAX(id), 0) FROM changes WHERE user_id = $2))`, tx.actor, tx.user)
}

// JoinedAfter reports whether a member came to the garage after a change was made.
func (tx Tx) JoinedAfter(ctx context.Context, change Change) (bool, error) {
	last, err := one(ctx, tx.Reader, column[int64], `SELECT last_change FROM garage_members WHERE user_id = $1`, tx.actor)
	return change.id <= last, err
}

// RemoveMember sends one of the garage's members back to their own, or returns ErrNotFound.
func (tx Tx) RemoveMember(ctx context.Context, member models.ID) error {
	_, err := one(ctx, tx.Reader, column[models.ID],
		`DELETE FROM garage_members WHERE owner_id = $1 AND user_id = $2 RETURNING user_id`, tx.user, member)
	return err
}

// EndSharing leaves the account alone in its own garage, whether it was a member or an owner.
func (tx Tx) EndSharing(ctx context.Context) error {
	if err := tx.EndInvite(ctx); err != nil {
		return err
	}
	return tx.exec(ctx, `DELETE FROM garage_members WHERE user_id = $1 OR owner_id = $1`, tx.user)
}
