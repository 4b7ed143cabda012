package models

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode"

	"qauto-mcp/internal/lists"
)

// Users name a record's fields as its JSON does, so these functions work on that.

// FieldNames are names of fields to empty, separated by commas. Hosts send "" for an argument that was left out, so ""
// cannot empty one.
type FieldNames string

// List returns the names. It also takes them with spaces between them, or written as a JSON list.
func (n FieldNames) List() []string {
	return strings.FieldsFunc(string(n),
		func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;[]"`, r) })
}

// Has reports whether a field is named, in any letter case.
func (n FieldNames) Has(field string) bool {
	return slices.ContainsFunc(n.List(), func(name string) bool { return strings.EqualFold(name, field) })
}

// ClearFields returns a record with the named fields emptied. Only those that are optional may be named.
func ClearFields[T any](record T, names FieldNames, optional ...string) (T, error) {
	if names == "" {
		return record, nil
	}
	fields := FieldsOf(record)
	for _, name := range names.List() {
		field, found := lists.Find(optional, func(field string) bool { return strings.EqualFold(field, name) })
		if !found {
			return record, Errorf(InvalidInput, "Nothing was changed: clear takes %s, separated by commas, and not %.40q.",
				strings.Join(optional, ", "), name)
		}
		delete(fields, field)
	}
	var cleared T
	text, _ := json.Marshal(fields) // it was JSON a moment ago
	err := json.Unmarshal(text, &cleared)
	return cleared, err
}

// DifferingFields names the fields that one record has, and that the other lacks or has otherwise.
func DifferingFields[T any](given, stored T) []string {
	wanted, present := FieldsOf(given), FieldsOf(stored)
	return lists.Filter(slices.Sorted(maps.Keys(wanted)),
		func(name string) bool { return string(wanted[name]) != string(present[name]) })
}

// FieldsOf returns the fields of a record by their JSON names.
func FieldsOf(record any) (fields map[string]json.RawMessage) {
	text, _ := json.Marshal(record) // records are plain structs
	_ = json.Unmarshal(text, &fields)
	return fields
}

// Given returns an optional argument, or the present value if it was left out.
func Given[T any](argument *T, present T) T {
	if argument == nil {
		return present
	}
	return *argument
}
