package models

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

// Edit is what a change did to one record. Before is nil if it added the record, and After if it deleted it.
// Edits are stored as JSON, so the records' JSON names are a part of the storage format.
type Edit struct {
	Before Record `json:"before,omitempty"`
	After  Record `json:"after,omitempty"`
	// Follows marks an edit that only followed from another, as a car's mileage follows its fills.
	Follows bool `json:"follows,omitempty"`
}

// Record returns the record as the edit left it, or as it was before it was deleted.
func (e Edit) Record() Record {
	if e.After != nil {
		return e.After
	}
	return e.Before
}
