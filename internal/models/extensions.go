package models

import (
	"strings"
	"time"
)

// ExtensionsHeader lists on each reply what a backend can do and hosted QAuto cannot.
// A request that wants the logbook's fields and rules names LogbookExtension in it.
const (
	ExtensionsHeader = "X-QAuto-Extensions"
	LogbookExtension = "logbook"
)

// LocalExtensions is the ExtensionsHeader of the local garage.
const LocalExtensions = "any-car, older-fills, long-pages, ranges, batches, revisions, sharing, calendar, " +
	LogbookExtension

// Capabilities are what a backend can do. Hosted QAuto has the zero value.
type Capabilities struct {
	// AnyCar is POST /cars/custom and PUT /cars/custom/{id}.
	AnyCar bool
	// OlderFills is a lower initialMileage in PUT /cars/{id}.
	OlderFills bool
	// LongPages is the limit parameter of GET /expenses.
	LongPages bool
	// Ranges is from, to and offset in GET /expenses, and GET /expenses/around.
	Ranges bool
	// Batches is POST /expenses/batch.
	Batches bool
	// Revisions is the RevisionHeader.
	Revisions bool
	// Sharing is the routes below /garage.
	Sharing bool
	// Calendar is the routes below /calendar.
	Calendar bool
	// Logbook is every kind of record, undo, and the details of cars and fills.
	Logbook bool
}

// CapabilitiesIn reads an ExtensionsHeader.
func CapabilitiesIn(header string) Capabilities {
	return Capabilities{
		AnyCar:     strings.Contains(header, "any-car"),
		OlderFills: strings.Contains(header, "older-fills"),
		LongPages:  strings.Contains(header, "long-pages"),
		Ranges:     strings.Contains(header, "ranges"),
		Batches:    strings.Contains(header, "batches"),
		Revisions:  strings.Contains(header, "revisions"),
		Sharing:    strings.Contains(header, "sharing"),
		Calendar:   strings.Contains(header, "calendar"),
		Logbook:    strings.Contains(header, LogbookExtension),
	}
}

// ChangeHeader holds a key and a tool's name. The writes with one key are one change, which can be undone.
// The reply to a write has the key in it if the write changed a record.
const ChangeHeader = "X-QAuto-Change"

// RevisionHeader holds a number that each change to an account raises. A request with LatestRevision in it asks for the
// number. A write with a number in it is refused with 412 unless that is still the latest.
const (
	RevisionHeader = "X-QAuto-Revision"
	LatestRevision = "latest"
)

// LongestPage is the most records that one page holds with LongPages.
const LongestPage = 5000

// SessionCookie is the name of the cookie that holds a sid.
const SessionCookie = "sid"

// BatchBasis is what a batch of expenses was made for. While it holds, other changes to the account do not refuse the
// batch.
type BatchBasis struct {
	Settings
	// CarIDs are all the account's cars, newest first.
	CarIDs []ID `json:"carIds"`
}

// LogbookBatch is the part of a batch that needs the Logbook.
type LogbookBatch struct {
	// Completed are stored expenses, by id, with all the details that they are to have, and a reading if they have none.
	Completed []Expense `json:"completed,omitempty"`
	Costs     []Cost    `json:"costs,omitempty"`
	Trips     []Trip    `json:"trips,omitempty"`
	// Reminders count from their Since, if they have one.
	Reminders []RunningReminder `json:"reminders,omitempty"`
	// Files name bytes that were uploaded before.
	Files []BatchFile `json:"files,omitempty"`
	// Keys are those of the file's rows that the new records come from, in the order of each kind's records.
	Keys map[Kind][]string `json:"keys,omitempty"`
	// Rows are the file's rows that stored records stand for.
	Rows []ImportedRow `json:"rows,omitempty"`
	// Currency is that of the amounts, if the file names it. It becomes the account's if that has none yet.
	Currency Currency `json:"currency,omitempty"`
	// Settings are for a garage that has no car yet. Their currency is not read.
	Settings *Settings `json:"settings,omitempty"`
	// Start is that of a new car, as another garage had it.
	Start *CarStart `json:"start,omitempty"`
}

// BatchFile is a file of a batch's car, of one of its stored records, or of a new one.
type BatchFile struct {
	File
	// Number takes the place of RecordID for a new record. It counts the batch's records of that kind from 1, and its
	// expenses oldest first.
	Number int `json:"number,omitempty"`
}

// CarStart is what a car has beside its records that a new one would get from the day on which it is added.
type CarStart struct {
	InitialMileage   Mileage   `json:"initialMileage"`
	CarCreatedAt     time.Time `json:"carCreatedAt"`
	UpdatedMileageAt time.Time `json:"updatedMileageAt"`
}

// Size is the number of its records.
func (b LogbookBatch) Size() int {
	return len(b.Files) + len(b.Completed) + len(b.Costs) + len(b.Trips) + len(b.Reminders)
}
