package cli

import (
	"fmt"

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
	return nil
}

func describeCounts(counts models.Counts) string {
	return fmt.Sprintf(
		"%s, %s and %s",
		words.Count(counts[models.AccountKind], "account"),
		words.Count(counts[models.CarKind], "car"),
		words.Count(counts[models.FillKind], "fill"),
	)
}
