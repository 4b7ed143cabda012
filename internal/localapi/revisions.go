package localapi

import (
	"context"
	"net/http"
	"strconv"

	"qauto-mcp/internal/localapi/store"
	"qauto-mcp/internal/models"
)

// tellRevision answers a client that asks for the account's revision. It is read before the request's data,
// so the data is never older than the revision.
func (a *API) tellRevision(r *request) error {
	if r.Header.Get(models.RevisionHeader) != models.LatestRevision {
		return nil
	}
	revision, err := a.db.Revision(r.Context(), r.user)
	r.reply.Header().Set(models.RevisionHeader, strconv.FormatInt(revision, 10))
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

// changeEvenIfStale is change for work that can tell by itself whether the other changes matter to it.
func (a *API) changeEvenIfStale(r *request, work func(ctx context.Context, tx store.Tx, stale bool) error) error {
	var revision int64
	err := a.db.Change(r.Context(), r.user, func(ctx context.Context, tx store.Tx) (err error) {
		if err := a.checkStillSignedIn(ctx, tx, r); err != nil {
			return err
		}
		if revision, err = tx.RaiseRevision(ctx, r.user); err != nil {
			return err
		}
		seen := r.Header.Get(models.RevisionHeader)
		return work(ctx, tx, seen != "" && seen != models.LatestRevision && seen != strconv.FormatInt(revision-1, 10))
	})
	if err == nil {
		r.reply.Header().Set(models.RevisionHeader, strconv.FormatInt(revision, 10))
	}
	return err
}
