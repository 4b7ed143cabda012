package qauto

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
)

// A new text field counts here with no change.
func TestAPageOfTheLongestRecordsFitsIntoOneReply(t *testing.T) {
	const roomForOtherFields = 1000
	for _, record := range []any{&models.Expense{}, &models.Cost{}, &models.RunningReminder{}, &models.ImportedRow{}} {
		fillTexts(reflect.ValueOf(record).Elem())
		encoded, err := json.Marshal(record)
		if size := len(encoded) + roomForOtherFields; err != nil || size*recordsPerPage > models.MaxReplyBytes {
			t.Errorf("a %T can have %d bytes (%v), so %d are too many for a page", record, size, err, recordsPerPage)
		}
	}
}

// fillTexts gives each free text its greatest length, in a character that takes six bytes in JSON.
func fillTexts(record reflect.Value) {
	for _, described := range reflect.VisibleFields(record.Type()) {
		field := record.FieldByIndex(described.Index)
		switch text := field.Interface().(type) {
		case string:
			field.SetString(strings.Repeat("&", models.MaxTextLength))
		case models.Sized:
			field.SetString(strings.Repeat("&", int(text.Length().Max)))
		}
	}
}
