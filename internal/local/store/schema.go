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
	failure := s.transact(ctx, applyMigrations)
	version, err := s.version(ctx)
	if err != nil || version == latestVersion { // then a failure only means that another process was quicker
		return err
	}
	return failure
}

// applyMigrations runs all that are missing in one transaction, so no process meets a garage between two formats.
// goose itself would commit after each.
func applyMigrations(ctx context.Context, tx Tx) error {
	from, err := tx.version(ctx)
	if err != nil {
		return err
	}
	files, err := fs.Glob(migrations, "migrations/"+string(tx.store.engine.dialect())+"/*.sql")
	if err != nil {
		return err
	}
	for version := from + 1; version <= latestVersion; version++ {
		// This comes first, so that markerIndex holds another process here.
		if err := tx.markVersion(ctx, version); err != nil {
			return err
		}
		statements, err := migrations.ReadFile(files[version-1])
		if err != nil {
			return err
		}
		if _, err := tx.tx.ExecContext(ctx, string(statements)); err != nil {
			return err
		}
	}
	if from < jobsVersion {
		return indexOlderJobs(ctx, tx)
	}
	return nil
}

func (tx Tx) markVersion(ctx context.Context, version int) error {
	versions, err := database.NewStore(tx.store.engine.dialect(), goose.DefaultTablename)
	if err != nil {
		return err
	}
	return versions.Insert(ctx, tx.tx, database.InsertRequest{Version: int64(version)})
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
	if err := tx.markVersion(ctx, 0); err != nil {
		return err
	}
	_, err = tx.tx.ExecContext(ctx, `CREATE UNIQUE INDEX `+markerIndex+` ON `+goose.DefaultTablename+` (version_id)`)
	return err
}
