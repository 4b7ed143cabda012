package store

import (
	"cmp"
	"context"
	"slices"

	"qauto-mcp/internal/models"
)

// sharingVersion is the first format in which a garage can have members.
const sharingVersion = 3

// Membership is a member and an owner, by their emails.
type Membership struct{ Member, Owner string }

// membership is one in any copy of a garage, where ids may be those of other accounts.
type membership struct {
	Membership
	memberID   models.ID
	identities [2]string
}

func (r Reader) memberships(ctx context.Context) ([]membership, error) {
	if version, err := r.version(ctx); err != nil || version < sharingVersion {
		return nil, err
	}
	fields := func(m *membership) []any {
		return []any{&m.memberID, &m.Member, &m.Owner, &m.identities[0], &m.identities[1]}
	}
	return all(ctx, r, fields, `SELECT m.id, COALESCE(m.email, ''), COALESCE(o.email, ''), m.identity, o.identity
		FROM garage_members JOIN user_accounts m ON m.id = user_id JOIN user_accounts o ON o.id = owner_id ORDER BY m.id`)
}

// endOldSharing ends every invite code, and each membership that the replaced garage does not have too.
// The member may have been removed since the backup. It returns the memberships that it ended.
func (tx Tx) endOldSharing(ctx context.Context, version int, replaced []membership) (ended []Membership, _ error) {
	if version < sharingVersion {
		return nil, nil
	}
	restored, err := tx.memberships(ctx)
	if err != nil {
		return nil, err
	}
	for _, old := range restored {
		if slices.ContainsFunc(replaced, func(m membership) bool { return m.identities == old.identities }) {
			continue
		}
		if err := tx.exec(ctx, `DELETE FROM garage_members WHERE user_id = $1`, old.memberID); err != nil {
			return nil, err
		}
		ended = append(ended, Membership{Member: old.Member, Owner: cmp.Or(old.Owner, models.OwnerAccount)})
	}
	return ended, tx.exec(ctx, `DELETE FROM garage_invites`)
}
