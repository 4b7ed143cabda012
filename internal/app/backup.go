package app

import (
	"context"
	"strings"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

// KeptCredentials says which emails and passwords outlived a restore.
type KeptCredentials = store.KeptCredentials

var errReadOnly = models.Errorf(models.Refused, "Nothing was changed, because MCP_READ_ONLY is set.")

// Backup copies the SQLite garage that the settings name to a new file.
func Backup(ctx context.Context, cfg config.Config, file string) (models.Counts, error) {
	if err := requireSQLite(cfg); err != nil {
		return nil, err
	}
	return store.Backup(ctx, cfg.Database, file)
}

// Restore replaces the SQLite garage that the settings name with a backup.
func Restore(ctx context.Context, cfg config.Config, file string) (store.Restored, error) {
	if cfg.ReadOnly {
		return store.Restored{}, errReadOnly
	}
	if err := requireSQLite(cfg); err != nil {
		return store.Restored{}, err
	}
	return store.Restore(ctx, cfg.Database, file)
}

// FinishRestore follows pg_restore. replaced is the name of the database that was in use before, or "".
func FinishRestore(ctx context.Context, cfg config.Config, replaced string) (KeptCredentials, error) {
	if cfg.ReadOnly {
		return KeptCredentials{}, errReadOnly
	}
	return store.FinishRestore(ctx, cfg.Database, replaced)
}

func requireSQLite(cfg config.Config) error {
	switch {
	case cfg.BaseURL != nil:
		return models.Errorf(models.Refused, "QAUTO_BASE_URL is set, so the garage is on a remote QAuto. "+
			"Save its fills with qauto-mcp export, and bring them back with qauto-mcp import. "+
			"For the local garage, unset QAUTO_BASE_URL.")
	case strings.Contains(cfg.Database, "://"):
		return models.Errorf(models.Refused,
			"The garage is on PostgreSQL. Back it up with pg_dump. "+
				"Restore it with pg_restore, and then run qauto-mcp finish-restore.")
	case cfg.Database == "":
		return errNoHome
	}
	return nil
}
