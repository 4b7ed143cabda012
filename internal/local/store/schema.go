package store

import (
	"context"
	"database/sql"
	"embed"
	"io/fs"
	"slices"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/database"
)

//go:embed migrations
var migrations embed.FS

// latestVersion is the number of the last migration.
const latestVersion = 3

// markerIndex is a unique index on goose's table of versions. Other programs that use goose do not have it,
// so it identifies a garage. It also stops two processes from applying the same migration.
const markerIndex = "qauto_versions"

// noVersion is the version of a database that has no tables yet.
const noVersion = -1

// version returns the schema's version, or refuses a database that this program must not touch.
func (r Reader) version(ctx context.Context) (int, error) {
	names, err := all(ctx, r, column[string], r.store.engine.namesQuery())
	switch {
	case err != nil:
		return 0, err
	case len(names) == 0:
		return noVersion, nil
	case !slices.Contains(names, markerIndex):
		return 0, errForeign
	}
	version, err := one(ctx, r, column[int], `SELECT MAX(version_id) FROM `+goose.DefaultTablename)
	if version > latestVersion {
		return 0, errNewer
	}
	return version, err
}

// migrate brings the schema up to date. Other processes may be doing the same.
func (s *Store) migrate(ctx context.Context) error {
	if err := s.transact(ctx, createVersionTable); err != nil {
		return err
	}
	dialect := s.engine.dialect()
	files, err := fs.Sub(migrations, "migrations/"+string(dialect))
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, s.db, files, goose.WithDisableGlobalRegistry(true),
		goose.WithExcludeNames([]string{format3}), goose.WithGoMigrations(s.toFormat3(files)))
	if err != nil {
		return err
	}
	for reached := 0; ; {
		failure := s.retry(ctx, func() error {
			_, err := provider.Up(ctx)
			return err
		})
		version, err := s.version(ctx)
		if err != nil || version == latestVersion {
			return err
		}
		if version == reached { // no progress, so the error did not come from another process that migrated first
			return failure
		}
		reached = version
	}
}

// format3 is the migration that SQL cannot finish alone.
const format3 = "00003_undo_by_id.sql"

// toFormat3 runs that file and the rest in one transaction, so no garage is left between the two.
func (s *Store) toFormat3(files fs.FS) *goose.Migration {
	up := func(ctx context.Context, tx *sql.Tx) error {
		statements, err := fs.ReadFile(files, format3)
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, string(statements)); err != nil {
			return err
		}
		return s.indexOlderJobs(ctx, tx)
	}
	return goose.NewGoMigration(3, &goose.GoFunc{RunTx: up}, nil)
}

// createVersionTable makes an empty database a garage of version 0.
func createVersionTable(ctx context.Context, tx Tx) error {
	if version, err := tx.version(ctx); err != nil || version != noVersion {
		return err
	}
	versions, err := database.NewStore(tx.store.engine.dialect(), goose.DefaultTablename)
	if err != nil {
		return err
	}
	if err := versions.CreateVersionTable(ctx, tx.tx); err != nil {
		return err
	}
	if err := versions.Insert(ctx, tx.tx, database.InsertRequest{Version: 0}); err != nil {
		return err
	}
	_, err = tx.tx.ExecContext(ctx, `CREATE UNIQUE INDEX `+markerIndex+` ON `+goose.DefaultTablename+` (version_id)`)
	return err
}
