package garage

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// Users name a record's fields as its JSON does, so these functions work on that.

// Clear empties the named fields of a record. Only those that are optional may be named.
func Clear[T any](record *T, names models.FieldNames, optional ...string) error {
	if names == "" {
		return nil
	}
	fields := fieldsOf(record)
	for _, name := range names.List() {
		field, found := lists.Find(optional, func(field string) bool { return strings.EqualFold(field, name) })
		if !found {
			return models.Errorf(models.InvalidInput, "Nothing was changed: clear takes %s, separated by commas, and not %.40q.", strings.Join(optional, ", "), name)
		}
		delete(fields, field)
	}
	var cleared T
	text, _ := json.Marshal(fields) // it was JSON a moment ago
	err := json.Unmarshal(text, &cleared)
	*record = cleared
	return err
}

// differingFields names the fields that one record has, and that the other lacks or has otherwise.
func differingFields[T any](given, stored T) []string {
	wanted, present := fieldsOf(given), fieldsOf(stored)
	return lists.Filter(slices.Sorted(maps.Keys(wanted)), func(name string) bool { return string(wanted[name]) != string(present[name]) })
}

func fieldsOf(record any) (fields map[string]json.RawMessage) {
	text, _ := json.Marshal(record) // records are plain structs
	_ = json.Unmarshal(text, &fields)
	return fields
}
