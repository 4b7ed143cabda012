package logbook

import "qauto-mcp/internal/models"

// WhichChange is an undo that does not name its change.
type WhichChange struct {
	violation
	Latest []models.Change
}
