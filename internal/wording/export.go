package wording

import (
	"fmt"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// Export says what an export holds, and what it leaves out. path is empty if no file was written.
func Export(path models.Path, asBase64 bool, holds, leftOut models.Counts) string {
	held := holds.String()
	if len(holds) == 1 {
		held = eachKind(holds)
	}
	text := fmt.Sprintf("Exported %s as CSV text.", held)
	if path != "" {
		text = fmt.Sprintf("Wrote %s to %s.", held, path)
	} else if asBase64 {
		text = fmt.Sprintf("Exported %s; content has the file in base64.", held)
	}
	if leftOut.Records() > 0 {
		others := string(models.CostRecords)
		if leftOut[models.TripKind] > 0 {
			others += " or " + string(models.TripRecords)
		}
		text += fmt.Sprintf(" It does not hold the %s: set records to %s, or export as XLSX, which holds all.",
			leftOut, others)
	}
	return text
}

// History says what a history for a buyer shows. path is empty if no file was written.
func History(path models.Path, car string, readings, jobs int) string {
	text := fmt.Sprintf("Exported the %s's history for a buyer as HTML text.", car)
	if path != "" {
		text = fmt.Sprintf("Wrote the %s's history for a buyer to %s.", car, path)
	}
	return fmt.Sprintf("%s It shows %s and %s, with titles and places as they were logged, and no amounts or notes.",
		text, words.Count(readings, "reading"), words.Count(jobs, "job"))
}

// eachKind also names a kind that is counted as 0.
func eachKind(counts models.Counts) string {
	var kinds []string
	for _, kind := range models.Kinds {
		if count, isCounted := counts[kind]; isCounted {
			kinds = append(kinds, words.Count(count, string(kind)))
		}
	}
	return words.JoinWithAnd(kinds)
}
