package store

import (
	"context"
	"errors"
	"time"
)

const (
	// The file is compacted when this many pages (1 MiB) are free, and they are one in freeShare of all its pages.
	// So the work stays in proportion to what was deleted.
	minFreePages = 256
	freeShare    = 4
	// compactTimeout is how long other writers are held up for a reader that does not finish, such as a backup.
	compactTimeout = 2 * time.Second
	// compactPause keeps such a reader, or a full disk, from slowing down every write.
	compactPause = time.Minute
)

// postponement is a compaction that has failed. Store.writers guards it.
type postponement struct {
	erasure int64
	until   time.Time
}

// compaction writes the file anew after an account was deleted, or when much of it is free.
// SQLite's secure_delete is not enough: it misses the copies that a row leaves when it moves to another page.
// After a failure the work stays due, for a later write or the next start.
func (e *sqliteEngine) compaction(ctx context.Context, r Reader) (func(), error) {
	erasure, err := one(ctx, r, column[int64], `SELECT COALESCE(MAX(id), 0) FROM erasures`)
	isDue := erasure != 0
	if err == nil && !isDue {
		isDue, err = r.hasMuchFreeSpace(ctx)
	}
	if err != nil || !isDue || erasure == e.postponed.erasure && time.Now().Before(e.postponed.until) {
		return nil, err
	}
	return func() {
		if err := e.rewrite(ctx, erasure); err != nil {
			e.postponed = postponement{erasure, time.Now().Add(compactPause)}
		}
	}, nil
}

func (r Reader) hasMuchFreeSpace(ctx context.Context) (bool, error) {
	free, err := one(ctx, r, column[int64], `PRAGMA freelist_count`)
	if err != nil || free < minFreePages {
		return false, err
	}
	pages, err := one(ctx, r, column[int64], `PRAGMA page_count`)
	return free*freeShare >= pages, err
}

// rewrite leaves no deleted byte in the file or its log, and then forgets the erasures up to this one.
func (e *sqliteEngine) rewrite(ctx context.Context, erasure int64) error {
	// VACUUM writes the whole file to the log, so it must not start while a reader keeps the log from being emptied.
	if err := e.emptyLog(ctx); err != nil {
		return err
	}
	// Also after a failure the log is emptied, since it may have filled the disk.
	if err := errors.Join(e.execWhenFree(ctx, `VACUUM`), e.emptyLog(ctx)); err != nil {
		return err
	}
	return e.execWhenFree(ctx, `DELETE FROM erasures WHERE id <= $1`, erasure)
}

// emptyLog moves the log's pages into the file, and cuts both to size.
func (e *sqliteEngine) emptyLog(ctx context.Context) error {
	return e.whenFree(func() error {
		var busy bool
		err := e.db.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, new(int), new(int))
		if busy {
			return errBusy
		}
		return err
	})
}

func (e *sqliteEngine) execWhenFree(ctx context.Context, statement string, args ...any) error {
	return e.whenFree(func() error {
		_, err := e.db.ExecContext(ctx, statement, args...)
		return err
	})
}

// whenFree is Store.retry with a shorter wait, because the caller's own write is done already.
func (e *sqliteEngine) whenFree(attempt func() error) error {
	for start := time.Now(); ; time.Sleep(time.Millisecond) {
		err := attempt()
		busy := errors.Is(err, errBusy) || errors.Is(e.classify(err), errBusy)
		if !busy || time.Since(start) > compactTimeout {
			return err
		}
	}
}
