package store

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"
)

func TestGrantsOnSQLite(t *testing.T) { grantsHold(t, closedGarage(t)) }

func grantsHold(t *testing.T, location string) {
	s, ctx, now := open(t, location), t.Context(), time.Now()
	user, err := s.AddUser(ctx, User{Email: "ann@example.com"}, Session{SID: "first", End: now.Add(time.Hour)})
	must(t, err)
	add := func(id string, lifetime time.Duration) Grant {
		must(t, s.Change(ctx, user.UserID, func(ctx context.Context, tx Tx) error {
			return tx.AddSession(ctx, Session{SID: id, Start: now, End: now.Add(time.Hour)})
		}))
		grant := Grant{ID: id, Account: user.Email, App: "App " + id, ExpiresAt: now.Add(lifetime).Unix()}
		must(t, s.AddGrant(ctx, grant, id, now))
		return grant
	}
	// expect checks a grant and its session, which live and end together.
	expect := func(id string, at time.Time, alive bool) {
		t.Helper()
		_, grantErr := s.Grant(ctx, id, at)
		_, sessionErr := s.SessionUser(ctx, id, at)
		if (grantErr == nil) != alive || (sessionErr == nil) != alive {
			t.Errorf("%s: the grant gives %v, and its session %v", id, grantErr, sessionErr)
		}
	}

	used := add("used", time.Minute)
	add("never used", time.Minute)
	used.Generation, used.Retired[0], used.ExpiresAt = 1, now.Unix(), now.Add(48*time.Hour).Unix()
	must(t, s.RotateGrant(ctx, used))
	if err := s.RotateGrant(ctx, used); !errors.Is(err, ErrNotFound) {
		t.Errorf("the same rotation again gives %v", err)
	}
	if stored, err := s.Grant(ctx, used.ID, now); err != nil || stored != used {
		t.Errorf("stored %+v, %v", stored, err)
	}
	if apps, err := s.ConnectedApps(ctx, user.UserID, now); err != nil || fmt.Sprint(apps) != "[App used]" {
		t.Errorf("the apps are %v, %v", apps, err)
	}
	expect("used", now.Add(47*time.Hour), true)
	expect("never used", now.Add(time.Minute), false)

	if err := s.AddGrant(ctx, Grant{ID: "late"}, "a session that has ended", now); !errors.Is(err, ErrNotFound) {
		t.Errorf("a grant without its session gives %v", err)
	}
	must(t, s.AddGrant(ctx, Grant{ID: "expired", Account: "bob@example.com", ExpiresAt: now.Unix()}, "", now))
	for i := range maxGrants - 1 {
		add(fmt.Sprint(i), time.Hour)
	}
	expect("expired", time.Time{}, false)
	expect("never used", now, false)
	expect("0", now, true)
	expect("used", now, true)

	must(t, s.DeleteGrants(ctx, "ANN@example.com"))
	expect("used", now, false)
}
