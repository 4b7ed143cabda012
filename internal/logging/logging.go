// Package logging makes the log, and keeps secrets out of it.
package logging

import (
	"io"
	"log/slog"
)

// New returns a logger in one of LOG_FORMAT's formats. Both quote their values, so a user's text cannot forge a line.
func New(out io.Writer, format string, level slog.Level) *slog.Logger {
	options := &slog.HandlerOptions{Level: level}
	if format == "json" {
		return slog.New(slog.NewJSONHandler(out, options))
	}
	return slog.New(slog.NewTextHandler(out, options))
}
