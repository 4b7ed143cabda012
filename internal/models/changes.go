package models

import (
	"crypto/rand"
	"slices"
	"strings"
	"sync/atomic"
)

// An account's changes can be taken back for UndoDays, as far as their records fit into UndoBytes.
const (
	UndoDays  = 30
	UndoBytes = 16 << 20
)

// LatestChange stands for the id of the account's latest change, in a request that only reads.
const LatestChange = "latest"

// Receipt is the change that one tool call makes. The call's writes carry its id, and it learns if any was stored.
type Receipt struct {
	ID, Tool string
	Stored   atomic.Bool
}

// NewReceipt makes a random id. It is short, because a model must copy it, and it need differ only within an account.
func NewReceipt(tool string) *Receipt {
	return &Receipt{ID: strings.ToLower(rand.Text()[:12]), Tool: tool}
}

// Change is what one tool call did to an account.
type Change struct {
	ID      string           `json:"id" jsonschema:"Id of the change: the changeId."`
	Tool    string           `json:"tool" jsonschema:"The tool that made it."`
	MadeAt  Timestamp        `json:"madeAt" jsonschema:"When, UTC."`
	By      string           `json:"by,omitempty" jsonschema:"Who made it, in a shared garage."`
	Records []ChangedRecords `json:"records" jsonschema:"What it did."`
	Undone  bool             `json:"undone,omitempty" jsonschema:"It has been taken back."`
}

// ChangeHistory is a change with the ones before it.
type ChangeHistory struct {
	Change
	Earlier []Change `json:"earlier" jsonschema:"Up to ten changes before it, newest first."`
}

// ChangedRecords are the records of one kind to which a change did the same.
type ChangedRecords struct {
	Action string `json:"action" jsonschema:"added, changed or deleted."`
	Kind   string `json:"kind" jsonschema:"car, fill, cost, reminder, trip, file or account."`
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

// Identity is the same for all edits of one record, even if they move it to another car.
func (e Edit) Identity() Ref {
	ref := e.Record().Ref()
	return Ref{Kind: ref.Kind, ID: ref.ID}
}

// CarsOf returns the cars that some edits touch, themselves or through their records.
func CarsOf(edits []Edit) (ids []ID) {
	for _, edit := range edits {
		for _, record := range []Record{edit.Before, edit.After} {
			if record != nil && record.Ref().CarID != 0 && !slices.Contains(ids, record.Ref().CarID) {
				ids = append(ids, record.Ref().CarID)
			}
		}
	}
	return ids
}
