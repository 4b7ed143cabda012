package api

import (
	"context"
	"net/http"
	"regexp"
	"strconv"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

// tellRevision answers a client that asks for the account's revision. It is read before the request's data,
// so the data is never older than the revision.
func (a *API) tellRevision(r *request) error {
	if r.Header.Get(models.RevisionHeader) != models.LatestRevision {
		return nil
	}
	revision, err := a.db.Revision(r.Context(), r.user)
	r.reply.Header().Set(models.RevisionHeader, strconv.FormatInt(revision.Number, 10))
	return err
}

// change runs a change to the caller's records in one transaction, and raises the account's revision.
// A request that names a revision is refused if the account has moved on from it.
func (a *API) change(r *request, work func(context.Context, store.Tx) error) error {
	return a.changeEvenIfStale(r, func(ctx context.Context, tx store.Tx, stale bool) error {
		if stale {
			return staleRevision()
		}
		return work(ctx, tx)
	})
}

func staleRevision() error {
	return refuse(http.StatusPreconditionFailed, "The account has changed since that revision")
}

// changeHeader matches models.ChangeHeader. The key is a part of a path later, and paths are read in small letters.
var changeHeader = regexp.MustCompile(`^(?:([a-z0-9]+) (\w+))?$`)

// changeEvenIfStale is change for work that can tell by itself whether the other changes matter to it.
func (a *API) changeEvenIfStale(r *request, work func(ctx context.Context, tx store.Tx, stale bool) error) error {
	named := changeHeader.FindStringSubmatch(r.Header.Get(models.ChangeHeader))
	if named == nil || len(named[0]) > models.MaxTextLength {
		return badRequest("%s must be a key of small letters and digits, a space, and a name", models.ChangeHeader)
	}
	change := store.Change{Key: named[1], Tool: named[2], MadeAt: a.now()}

	var revision int64
	err := a.db.Change(r.Context(), r.user, func(ctx context.Context, tx store.Tx) (err error) {
		if err := a.checkStillSignedIn(ctx, tx, r); err != nil {
			return err
		}
		stale, err := isStale(ctx, tx, r, change.Key)
		if err != nil {
			return err
		}
		if revision, err = tx.RaiseRevision(ctx, r.user, change.Key); err != nil {
			return err
		}
		if change.Key == "" {
			return work(ctx, tx, stale)
		}
		return tx.Record(ctx, r.user, change, func(tx store.Tx) error { return work(ctx, tx, stale) })
	})
	if err == nil {
		r.reply.Header().Set(models.RevisionHeader, strconv.FormatInt(revision, 10))
	}
	return err
}

// isStale reports whether the account has moved on from the request's revision.
// The request's own change does not count, because a request is repeated after a lost reply.
func isStale(ctx context.Context, tx store.Tx, r *request, key string) (bool, error) {
	seen := r.Header.Get(models.RevisionHeader)
	if seen == "" || seen == models.LatestRevision {
		return false, nil
	}
	latest, err := tx.Revision(ctx, r.user)
	ownChange := key != "" && key == latest.Key
	return seen != strconv.FormatInt(latest.Number, 10) && !ownChange, err
}
