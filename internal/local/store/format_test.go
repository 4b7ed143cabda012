package store

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// Records are also stored as JSON, and a release drops the keys that it does not know when it edits one.
// So a new field needs a new storage format, which an older release refuses to open.
func TestANewFieldRaisesTheStorageFormat(t *testing.T) {
	var fields []string
	for kind, table := range tables {
		recordFields, _ := reflect.TypeOf(table).FieldByName("fields")
		for _, field := range reflect.VisibleFields(recordFields.Type.In(0).Elem()) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); !field.Anonymous {
				fields = append(fields, fmt.Sprintf("%s.%s", kind, cmp.Or(name, field.Name)))
			}
		}
	}
	slices.Sort(fields)

	file := fmt.Sprintf("testdata/fields%d.txt", latestVersion)
	frozen, _ := os.ReadFile(file) // a new format has no list yet
	if !slices.Equal(fields, strings.Fields(string(frozen))) {
		t.Errorf("The stored fields are not those of %s. If that format is released, add a migration, even an empty one. "+
			"The list of the latest format must be:\n%s", file, strings.Join(fields, "\n"))
	}
}

// The test that opens a frozen database can miss only what that database lacks.
func TestTheLatestFrozenDatabaseHasEveryKindOfRow(t *testing.T) {
	path := filepath.Join(t.TempDir(), "garage.db")
	must(t, copyFile(fmt.Sprintf("testdata/version%d.db", latestVersion), path))
	frozen, err := connectGarage(t.Context(), path) // Open would finish the erasure that is due
	must(t, err)
	defer frozen.Close()

	mustCount := func(what any, query string, args ...any) {
		if count, err := one(t.Context(), frozen.Reader, column[int], query, args...); count == 0 {
			t.Errorf("It has no row of %s (error: %v).", what, err)
		}
	}
	const owner = 2
	for kind, table := range tables {
		query, _ := table.queries()
		mustCount(kind, query, owner)
	}
	names, err := all(t.Context(), frozen.Reader, column[string], `SELECT name FROM sqlite_schema WHERE type = 'table'`)
	must(t, err)
	for _, name := range names {
		mustCount(name, `SELECT COUNT(*) FROM `+name)
	}
}
