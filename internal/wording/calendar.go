package wording

import (
	"fmt"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// Calendar says what an exported calendar holds. path is empty if no file was written.
func Calendar(path models.Path, events, undated int) string {
	text := fmt.Sprintf("Exported %s as a calendar. Save it as an .ics file, and open that.",
		words.Count(events, "reminder"))
	if path != "" {
		text = fmt.Sprintf("Wrote %s to %s. Open it to add them to a calendar.", words.Count(events, "reminder"), path)
	}
	text += " A file does not follow later changes."
	if undated > 0 {
		text += fmt.Sprintf(" It leaves out %d with no day: to-dos, and distances on a car with too few readings.", undated)
	}
	return text
}
