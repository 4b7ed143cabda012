package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/app"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

func newBackupCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "backup FILE",
		Short:   "Copy the SQLite garage to a new file, also while it is in use",
		Example: "  qauto-mcp backup garage-2026-12-01.db",
		Args:    cobra.ExactArgs(1),
		RunE:    runBackup,
	}
}

func runBackup(command *cobra.Command, args []string) error {
	cfg, err := loadConfig(command)
	if err != nil {
		return err
	}
	counts, err := app.Backup(command.Context(), cfg, args[0])
	if err != nil {
		return err
	}
	fmt.Fprintf(command.OutOrStdout(), "Copied %s from %s to %s\n", describeCounts(counts), cfg.Database, args[0])
	return nil
}

func newRestoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "restore FILE",
		Short:   "Set the SQLite garage aside, and put a backup in its place",
		Example: "  qauto-mcp restore garage-2026-12-01.db",
		Args:    cobra.ExactArgs(1),
		RunE:    runRestore,
	}
}

func runRestore(command *cobra.Command, args []string) error {
	cfg, err := loadConfig(command)
	if err != nil {
		return err
	}
	restored, err := app.Restore(command.Context(), cfg, args[0])
	if err != nil {
		return err
	}
	counts := describeCounts(restored.Counts)
	fmt.Fprintf(command.OutOrStdout(), "Restored %s from %s to %s\n", counts, args[0], cfg.Database)
	if restored.SetAside != "" {
		fmt.Fprintln(command.OutOrStdout(), "The garage that was there is now", restored.SetAside)
	}
	printKeptCredentials(command.OutOrStdout(), restored.Credentials)
	return nil
}

func newFinishRestoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "finish-restore [REPLACED_DATABASE]",
		Short: "After pg_restore, end all sign-ins and keep the newer emails and passwords",
		Long: "After pg_restore, end all sign-ins and keep the newer emails and passwords.\n\n" +
			"QAUTO_DATABASE is the restored database. The argument is the name of the one that it replaces,\n" +
			"on the same PostgreSQL server. Without it, every account has the backup's email and password.",
		Example: "  qauto-mcp finish-restore qauto_before_restore",
		Args:    cobra.MaximumNArgs(1),
		RunE:    runFinishRestore,
	}
}

func runFinishRestore(command *cobra.Command, args []string) error {
	cfg, err := loadConfig(command)
	if err != nil {
		return err
	}
	var replaced string
	if len(args) > 0 {
		replaced = args[0]
	}
	if strings.Contains(replaced, "://") { // later messages would quote it, with any password
		return usagef("give the replaced database's name, not its URL")
	}
	kept, err := app.FinishRestore(command.Context(), cfg, replaced)
	if err != nil {
		return err
	}
	printKeptCredentials(command.OutOrStdout(), kept)
	return nil
}

func printKeptCredentials(out io.Writer, kept app.KeptCredentials) {
	fmt.Fprintln(out, "All sign-ins have ended: sessions, session handles and connected apps must sign in again.")
	switch {
	case !kept.Compared:
		fmt.Fprintln(out, "No earlier garage could be read, so every account has the backup's email and password. "+
			"To replace a password, run: qauto-mcp users passwd EMAIL")
	case len(kept.Newer) == 0:
		fmt.Fprintln(out, "Every account has the backup's email and password.")
	default:
		fmt.Fprintf(out, "Kept the newer email and password of %s: %s. Any other account has the backup's.\n",
			words.Count(len(kept.Newer), "account"), strings.Join(kept.Newer, ", "))
	}
	for _, email := range kept.Taken {
		fmt.Fprintf(out, "In the backup, %s is another account's. The account that took it later has its old email back.\n",
			email)
	}
	for _, ended := range kept.Ended {
		fmt.Fprintf(out, "%s was a member of the garage of %s, but may have been removed since, and is now out. "+
			"To let them back in, the owner calls share_garage.\n", ended.Member, ended.Owner)
	}
}

func describeCounts(counts models.Counts) string {
	return fmt.Sprintf("%s, %s and %s",
		words.Count(counts[models.AccountKind], "account"),
		words.Count(counts[models.CarKind], "car"),
		words.Count(counts[models.FillKind], "fill"))
}
