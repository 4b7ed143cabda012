package app

import (
	"errors"
	"log/slog"
	"net/url"
	"path/filepath"
	"testing"
	"time"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/local/store"
)

func TestSigningOutOfARemoteAccountEndsOnlyItsGrants(t *testing.T) {
	ctx, now := t.Context(), time.Now()
	cfg := config.Config{
		BaseURL: &url.URL{Scheme: "http", Host: "127.0.0.1:1"}, Database: filepath.Join(t.TempDir(), "grants.db"),
	}
	db, err := store.Open(ctx, cfg.Database)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	want := map[string]error{"ann@example.com": store.ErrNotFound, "bob@example.com": nil}
	for email := range want {
		if err := db.AddGrant(ctx, store.Grant{ID: email, Account: email, ExpiresAt: now.Add(time.Hour).Unix()}, "",
			now); err != nil {
			t.Fatal(err)
		}
	}

	if err := EndRemoteGrants(ctx, cfg, slog.New(slog.DiscardHandler), "Ann@example.com"); err != nil {
		t.Fatal(err)
	}
	for email, wanted := range want {
		if _, err := db.Grant(ctx, email, now); !errors.Is(err, wanted) {
			t.Errorf("reading the grant of %s gives %v", email, err)
		}
	}
}
