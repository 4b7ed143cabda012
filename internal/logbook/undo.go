package logbook

import "qauto-mcp/internal/models"

// WhichChange is an undo that does not name its change.
type WhichChange struct {
	violation
	Latest []models.Change
}

// Blocked is a change that cannot be taken back without losing a later one, or breaking a rule.
type Blocked struct {
	violation
	Change models.Change
	// Why is the garage's answer, which names the later changes.
	Why string
}
