package ledger

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// Sharing says who uses the book's garage.
func (b *Book) Sharing(ctx context.Context) (models.Sharing, error) {
	return sharingOf(ctx, b.ledger.db.Reader, b.access)
}

func sharingOf(ctx context.Context, db store.Reader, access store.Access) (models.Sharing, error) {
	garage := db.Garage(access.Owner)
	members, err := garage.Members(ctx)
	if err != nil || len(members) == 0 && !access.IsMember() {
		return models.Sharing{}, err
	}
	if !access.IsMember() {
		return models.Sharing{Members: members}, nil
	}
	owner, err := ownerOf(ctx, garage, access)
	return models.Sharing{GarageOwner: nameOf(owner), Members: members}, err
}

// ownerOf returns the account that has a garage's settings.
func ownerOf(ctx context.Context, garage store.Garage, access store.Access) (store.User, error) {
	owner, err := garage.User(ctx)
	return owner, unlessOwnerLeft(err, access)
}

// unlessOwnerLeft keeps a member whose owner was deleted during the request from being told that they are signed out.
func unlessOwnerLeft(err error, access store.Access) error {
	if access.IsMember() && errors.Is(err, ErrAccountGone) {
		return ErrOtherGarage
	}
	return err
}

// nameOf is an account's email, which the built-in owner may lack.
func nameOf(user store.User) string { return cmp.Or(user.Email, models.OwnerAccount) }

// Invite makes a code with which one account can join the garage. It replaces any earlier code.
func (b *Book) Invite(ctx context.Context) (models.Members, error) {
	code := rand.Text()
	members, err := b.changeMembers(ctx, func(ctx context.Context, w write) error {
		return w.Tx.Invite(ctx, code, b.now.AddDate(0, 0, models.InviteDays))
	})
	return models.Members{InviteCode: code, Members: members}, err
}

// Remove sends a member back to their own garage. It also ends the invite code, which that member may know.
func (b *Book) Remove(ctx context.Context, email string) (models.Members, error) {
	members, err := b.changeMembers(ctx, func(ctx context.Context, w write) error {
		member, _, err := w.UserByEmail(ctx, models.FoldEmail(email))
		if err != nil {
			return err
		}
		switch err := w.RemoveMember(ctx, member.UserID); {
		case errors.Is(err, store.ErrNotFound): // also for an email without an account, so nobody learns which have one
			return ErrNoMember
		case err != nil:
			return err
		}
		return w.EndInvite(ctx)
	})
	return models.Members{Members: members}, err
}

// changeMembers does work that is the owner's, and returns the members after it.
func (b *Book) changeMembers(ctx context.Context, work func(context.Context, write) error) ([]string, error) {
	if b.access.IsMember() {
		return nil, logbook.OwnerOnly{Right: logbook.Share}
	}
	return change(ctx, b, func(ctx context.Context, w write) ([]string, error) {
		if err := work(ctx, w); err != nil {
			return nil, err
		}
		return w.Members(ctx)
	})
}

// Join makes the account a member of the garage that a code is for, and uses the code up.
func (b *Book) Join(ctx context.Context, code string) (sharing models.Sharing, err error) {
	// A caller who has not signed in may act as the built-in owner, and must not get into another's garage that way.
	if b.access.Actor == store.OwnerID {
		return sharing, ErrOwnerCannotJoin
	}
	code = strings.ToUpper(code)
	owner, err := b.checkJoin(ctx, b.ledger.db.Reader, code)
	if err != nil {
		return sharing, err
	}
	joined := store.Access{Actor: b.access.Actor, Owner: owner}
	err = b.ledger.db.ChangeAs(ctx, joined, func(ctx context.Context, tx store.Tx) error {
		// Until both accounts were locked, another could use the code, or join this account.
		if _, err := b.checkJoin(ctx, tx.Reader, code); err != nil {
			return err
		}
		if err := tx.Join(ctx); err != nil {
			return err
		}
		sharing, err = sharingOf(ctx, tx.Reader, joined)
		return err
	})
	if errors.Is(err, ErrAccountGone) {
		err = ErrWrongInvite
	}
	return sharing, err
}

// checkJoin returns the owner of the garage that the account may join with a code.
func (b *Book) checkJoin(ctx context.Context, db store.Reader, code string) (models.ID, error) {
	access, err := b.ledger.identify(ctx, db, b.sid)
	if err != nil {
		return 0, err
	}
	own, err := sharingOf(ctx, db, access)
	if err != nil {
		return 0, err
	}
	owner, err := db.Inviter(ctx, code, b.now)
	switch refusal := logbook.CheckJoin(own); {
	case owner == access.Actor:
		return 0, logbook.OwnInvite{}
	case refusal != nil:
		return 0, refusal
	case errors.Is(err, store.ErrNotFound):
		return 0, ErrWrongInvite
	}
	return owner, err
}

// Leave takes a member back to their own garage. For any other account it does nothing.
func (b *Book) Leave(ctx context.Context) error {
	if !b.access.IsMember() {
		return nil
	}
	_, err := change(ctx, b, func(ctx context.Context, w write) (any, error) {
		return nil, w.RemoveMember(ctx, b.access.Actor)
	})
	return err
}
