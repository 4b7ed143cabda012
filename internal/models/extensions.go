package models

// Extension is something the local garage can do and hosted QAuto cannot.
type Extension string

// ExtensionsHeader lists a backend's extensions on its replies, separated by commas.
const ExtensionsHeader = "X-QAuto-Extensions"

const (
	// AnyCar is POST /cars/custom and PUT /cars/custom/{id}.
	AnyCar Extension = "any-car"
	// OlderFills is a lower initialMileage in PUT /cars/{id}.
	OlderFills Extension = "older-fills"
	// LongPages is the limit parameter of GET /expenses.
	LongPages Extension = "long-pages"
	// Ranges is from, to and offset in GET /expenses, and GET /expenses/around.
	Ranges Extension = "ranges"
	// Batches is POST /expenses/batch.
	Batches Extension = "batches"
	// Revisions is the RevisionHeader.
	Revisions Extension = "revisions"
	// Logbook is costs, reminders, undo, and the details of cars and fills. A request that wants those details,
	// and the logbook's rules for them, names it in its own ExtensionsHeader.
	Logbook Extension = "logbook"
)

// ChangeHeader holds a key and a tool's name. The writes with one key are one change, which can be undone.
const ChangeHeader = "X-QAuto-Change"

// RevisionHeader holds a number that each change to an account raises. A request with LatestRevision in it asks for the number.
// A write with a number in it is refused with 412 unless that is still the latest.
const (
	RevisionHeader = "X-QAuto-Revision"
	LatestRevision = "latest"
)

// LongestPage is the most fills that one page holds with LongPages.
const LongestPage = 5000

// SessionCookie is the name of the cookie that holds a sid.
const SessionCookie = "sid"

// BatchBasis is what a batch of expenses was made for. While it holds, other changes to the account do not refuse the batch.
type BatchBasis struct {
	Settings
	// CarIDs are all the account's cars, newest first.
	CarIDs []ID `json:"carIds"`
}

// LogbookBatch is the part of a batch that needs the Logbook.
type LogbookBatch struct {
	// Completed are stored expenses, by id, with all the details that they are to have.
	Completed []Expense `json:"completed,omitempty"`
	Costs     []Cost    `json:"costs,omitempty"`
	// Reminders count from their Since, if they have one.
	Reminders []RunningReminder `json:"reminders,omitempty"`
}

// Size is the number of its records.
func (b LogbookBatch) Size() int { return len(b.Completed) + len(b.Costs) + len(b.Reminders) }
