package logbook

import "qauto-mcp/internal/models"

// ChangedSince is a change that cannot be taken back without losing a later one, or breaking a rule.
type ChangedSince struct {
	violation
	Change models.Change
}
