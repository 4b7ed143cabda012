package store

import (
	"context"
	"embed"
	"io/fs"
	"slices"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/database"
)

//go:embed migrations
var migrations embed.FS

// latestVersion is the number of the last migration.
const latestVersion = 1

// marker is a unique index on goose's table of versions. It tells a garage from the database of another
// program that uses goose, and it rolls back a migration that another process has just applied.
const marker = "qauto_versions"

// unclaimed is the version of a database that has no tables yet.
const unclaimed = -1

// version returns the schema's version, or refuses a database that this program must not touch.
func (r Reader) version(ctx context.Context) (int, error) {
	names, err := all(ctx, r, column[string], r.store.engine.namesQuery())
	switch {
	case err != nil:
		return 0, err
	case len(names) == 0:
		return unclaimed, nil
	case !slices.Contains(names, marker):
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
	if err := s.transact(ctx, claim); err != nil {
		return err
	}
	dialect := s.engine.dialect()
	files, err := fs.Sub(migrations, "migrations/"+string(dialect))
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, s.db, files, goose.WithDisableGlobalRegistry(true))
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
		if version == reached { // else it may only have lost a race for one migration
			return failure
		}
		reached = version
	}
}

// claim makes an empty database a garage of version 0.
func claim(ctx context.Context, tx Tx) error {
	if version, err := tx.version(ctx); err != nil || version != unclaimed {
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
	_, err = tx.tx.ExecContext(ctx, `CREATE UNIQUE INDEX `+marker+` ON `+goose.DefaultTablename+` (version_id)`)
	return err
}
