package logbook

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"qauto-mcp/internal/models"
)

// A row's key is made of its values. After a dot it has one for its details, which a user may add to the file later.
// Keys are stored, so a row must get the same one in every release.

// formerly stands for the details in the key of what a record said before it was corrected.
const formerly = ".was"

// SetKeys gives each row its key.
func (in Import) SetKeys() {
	for i, row := range in.Fills {
		details, _ := json.Marshal(row.ExpenseDetails) // it leaves out empty fields, so a new field changes no key
		in.Fills[i].Key = keyOf(row.Expense) + "." + digest(string(details))[:6]
	}
	for i, row := range in.Costs {
		in.Costs[i].Key = keyOf(row.Cost) + "." + digest(plainText(row.Place), plainText(string(row.Note)))[:6]
	}
	for i, row := range in.Trips {
		trip, _ := Measured(row.Trip) // a row that cannot be is refused, whatever its key
		in.Trips[i].Key = keyOf(trip) + "." + digest(plainText(trip.Purpose), plainText(trip.Route))[:6]
	}
}

// FormerRows returns what a car remembers of a correction. A file may have the record as it was, though no import
// knows of it: it was exported, or came in before rows were remembered.
func FormerRows(old, corrected models.Record) []models.ImportedRow {
	if keyOf(old) == keyOf(corrected) {
		return nil
	}
	return []models.ImportedRow{{Key: keyOf(old) + formerly, Kind: old.Ref().Kind, RecordID: old.Ref().ID}}
}

func keyOf(record models.Record) string {
	switch r := record.(type) {
	case models.Expense:
		quantity, _ := r.Given()
		return digest(r.ReportedAt, r.Mileage, quantity, r.TotalCost)
	case models.Cost:
		return digest(r.Date, r.Mileage, r.Amount, r.Category, plainText(r.Title))
	case models.Trip:
		return digest(r.Date, r.Mileage, r.Distance)
	case models.RunningReminder:
		return digest(plainText(r.Title))
	}
	return ""
}

func withoutDetails(key string) string {
	key, _, _ = strings.Cut(key, ".")
	return key
}

// plainText is the same in any letter case, and whatever the spaces between the words.
func plainText(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }

func digest(values ...any) string {
	sum := sha256.Sum256(fmt.Appendln(nil, values...))
	return base64.RawURLEncoding.EncodeToString(sum[:12])
}
