package store

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"qauto-mcp/internal/models"
)

func removedMembersStayOut(t *testing.T, k keeper) {
	const ann, bob, eve models.ID = 2, 3, 4
	emails := []string{"ann@example.com", "bob@example.com", "eve@example.com"}
	change := func(location string, actor models.ID, work func(context.Context, Tx) error) {
		s := open(t, location)
		defer s.Close()
		must(t, s.ChangeAs(t.Context(), Access{Actor: actor, Owner: ann}, work))
	}
	sharedGarage := func() string {
		location := classOf(t, k, latestVersion, emails...)
		for _, member := range []models.ID{bob, eve} {
			change(location, member, func(ctx context.Context, tx Tx) error {
				return errors.Join(tx.Join(ctx), tx.Invite(ctx, "code", time.Now().Add(time.Hour)))
			})
		}
		return location
	}
	expect := func(location string, kept KeptCredentials, members []string, ended ...Membership) {
		s := open(t, location)
		defer s.Close()
		stayed, err := s.Garage(ann).Members(t.Context())
		must(t, err)
		if diff := cmp.Diff(members, stayed) + cmp.Diff(ended, kept.Ended); diff != "" {
			t.Error(diff)
		}
		if _, err := s.Inviter(t.Context(), "code", time.Now()); !errors.Is(err, ErrNotFound) {
			t.Errorf("the backup's invite code gave %v", err)
		}
	}

	garage := sharedGarage()
	backup, second := k.backUp(t, garage), k.backUp(t, garage)
	change(garage, ann, func(ctx context.Context, tx Tx) error { return tx.RemoveMember(ctx, eve) })
	restored, kept := k.restore(t, garage, backup)
	expect(restored, kept, emails[1:2], Membership{emails[2], emails[0]})

	// Another garage with the same ids and emails vouches for nobody.
	restored, kept = k.restore(t, sharedGarage(), second)
	expect(restored, kept, []string{}, Membership{emails[1], emails[0]}, Membership{emails[2], emails[0]})
}
