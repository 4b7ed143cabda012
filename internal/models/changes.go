package models

import (
	"cmp"
	"fmt"
	"strings"
)

// UndoDays is how long a change can be taken back.
const UndoDays = 30

// Change is what one tool call did to an account.
type Change struct {
	ID      string           `json:"id" jsonschema:"Id of the change."`
	Tool    string           `json:"tool" jsonschema:"The tool that made it."`
	MadeAt  Timestamp        `json:"madeAt" jsonschema:"When, UTC."`
	Records []ChangedRecords `json:"records" jsonschema:"What it did."`
}

// ChangedRecords are the records of one kind to which a change did the same.
type ChangedRecords struct {
	Action string `json:"action" jsonschema:"added, changed or deleted."`
	Kind   string `json:"kind" jsonschema:"car, fill, cost, reminder or account."`
	Count  int    `json:"count" jsonschema:"How many."`
	First  string `json:"first" jsonschema:"The first of them, in words."`
}

// Describe ends a sentence about the change: "deleted the car: BMW X5; deleted 40 fills".
func (c Change) Describe() string {
	parts := make([]string, len(c.Records))
	for i, records := range c.Records {
		parts[i] = fmt.Sprintf("%s the %s: %s", records.Action, records.Kind, records.First)
		if records.Count > 1 {
			parts[i] = fmt.Sprintf("%s %d %ss", records.Action, records.Count, records.Kind)
		}
	}
	return cmp.Or(strings.Join(parts, "; "), "moved the start of a car's log")
}
