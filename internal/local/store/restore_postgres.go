package store

import (
	"context"

	"qauto-mcp/internal/models"
)

// FinishRestore does for the database that pg_restore has filled what Restore does for a file's sign-ins and
// credentials. replaced is the name of the database that it replaces on the same server, or "". Neither is upgraded.
func FinishRestore(ctx context.Context, location, replaced string) (KeptCredentials, error) {
	address, isPostgres := postgresAddress(location)
	if !isPostgres {
		return KeptCredentials{}, models.Errorf(models.Refused,
			"The garage is not on PostgreSQL. For a SQLite file, qauto-mcp restore does all of this.")
	}
	config, err := parsePostgres(address)
	if err != nil {
		return KeptCredentials{}, err
	}
	var newer replacedGarage
	if replaced != "" {
		if replaced == config.Database {
			return KeptCredentials{}, models.Errorf(models.Refused,
				"%q is the restored database itself. Name the one that it replaces.", replaced)
		}
		other := config.Copy()
		other.Database = replaced
		old, err := connectPostgresGarage(ctx, other)
		if err == nil {
			defer old.Close()
			newer, err = old.asReplaced(ctx)
		}
		if err != nil {
			return KeptCredentials{}, models.Explain(err,
				"Nothing was changed. If the replaced database is lost, run this without its name.")
		}
	}
	restored, err := connectPostgresGarage(ctx, config)
	if err != nil {
		return KeptCredentials{}, err
	}
	defer restored.Close()
	return restored.secureRestored(ctx, newer)
}
