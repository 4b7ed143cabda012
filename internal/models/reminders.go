package models

import (
	"errors"
	"strings"
)

// MaxReminders is the most reminders of one car, besides those that are finished.
const MaxReminders = 100

// ReminderState says how near a reminder is.
type ReminderState string

// The states.
const (
	NotDue  ReminderState = "ok"
	Soon    ReminderState = "soon"
	Overdue ReminderState = "overdue"
	// Open is a to-do, which has no limit.
	Open ReminderState = "open"
)

// A reminder is Soon within either of these. The distance is in the account's unit.
const (
	SoonDistance = 1000
	SoonDays     = 30
)

type (
	// Interval is a distance between two services, in the account's unit.
	Interval int
	// Months is a time between two services.
	Months int
)

// Range is that of an odometer, less zero.
func (Interval) Range() Range { return Range{1, Mileage(0).Range().Max} }

// Range is up to twenty years.
func (Months) Range() Range { return Range{1, 240} }

// Schedule is when a reminder is due: at whichever limit comes first. An empty field is no limit.
type Schedule struct {
	EveryDistance Interval `json:"everyDistance,omitempty" mistaken:"intervalDistance" jsonschema:"Repeat after this distance."`
	EveryMonths   Months   `json:"everyMonths,omitempty" mistaken:"months,intervalMonths" jsonschema:"Repeat after this many months."`
	DueMileage    Mileage  `json:"dueMileage,omitempty" mistaken:"mileage" jsonschema:"Odometer when next due."`
	DueDate       Date     `json:"dueDate,omitempty" mistaken:"date" jsonschema:"Day it is next due."`
}

// Recurs is false for a reminder that is due only once.
func (s Schedule) Recurs() bool { return s.EveryDistance > 0 || s.EveryMonths > 0 }

// IsRenewal is true for what falls on the same day each time, such as insurance.
func (s Schedule) IsRenewal() bool {
	return s.DueDate != "" && s.EveryMonths > 0 && s.EveryDistance == 0 && s.DueMileage == 0
}

// HasDistance reports whether the odometer can make a reminder due.
func (s Schedule) HasDistance() bool { return s.EveryDistance > 0 || s.DueMileage > 0 }

// ReminderRule is a reminder as it was set. Its DueMileage and DueDate are only those that the user gave.
type ReminderRule struct {
	ID    ID     `json:"id"`
	CarID ID     `json:"carId"`
	Title string `json:"title"`
	Schedule
}

// Validate checks a reminder's values.
func (r ReminderRule) Validate() error {
	if strings.TrimSpace(r.Title) == "" {
		return Errorf(InvalidInput, "A reminder needs a title.")
	}
	return errors.Join(
		checkLine("title", r.Title),
		checkNumber("everyDistance", r.EveryDistance),
		checkNumber("everyMonths", r.EveryMonths),
		checkNumber("dueMileage", r.DueMileage),
	)
}

// Ref implements Record.
func (r ReminderRule) Ref() Ref { return Ref{ReminderKind, r.ID, r.CarID} }

// HasTitle compares titles in any letter case, and whatever the spaces between their words.
func (r ReminderRule) HasTitle(title string) bool { return JobKey(r.Title) == JobKey(title) }

// NewReminder is the body of PUT /reminders.
type NewReminder struct {
	ReminderRule
	// SetOn is the user's today, which may not be the UTC day.
	SetOn Date `json:"setOn"`
}

// Moment is a point in a car's life.
type Moment struct {
	Date    Date    `json:"date"`
	Mileage Mileage `json:"mileage"`
}

// KeptReminder is a reminder as the local garage keeps it.
type KeptReminder struct {
	ReminderRule
	// Set is when it was set, and AfterCost is the latest cost that had its title then.
	Set       Moment `json:"set"`
	AfterCost ID     `json:"afterCost"`
	// DoneMileage is the car's mileage when such a cost was last logged with no reading.
	DoneMileage Mileage `json:"doneMileage"`
	// LostMileage is the reading that it was set at, while the record with that reading is deleted.
	LostMileage Mileage `json:"lostMileage"`
}

// RunningReminder is a rule with the moment that it counts from.
type RunningReminder struct {
	ReminderRule
	// Since is when the latest cost with its title was paid, or else when it was set.
	Since Moment `json:"since"`
	// Done says that such a cost came after it was set.
	Done bool `json:"done"`
	// FromCost says that Since is a cost's, whether or not it is Done.
	FromCost bool `json:"fromCost,omitempty"`
	// Guessed says that such a cost has no reading, so Since has the nearest that is known.
	Guessed bool `json:"guessed"`
	// RenewsOn is the next day of a renewal that is Done.
	RenewsOn Date `json:"renewsOn,omitempty"`
}

// IsFinished is true for a single reminder or a to-do that is done. It is kept, in case its cost is deleted.
func (r RunningReminder) IsFinished() bool { return r.Done && !r.Recurs() }

// Reminder is a reminder as it stands today. Its DueMileage and DueDate are the next ones.
type Reminder struct {
	ID    ID     `json:"id" jsonschema:"Reminder id: the reminderId."`
	CarID ID     `json:"carId" jsonschema:"Car id."`
	Title string `json:"title" jsonschema:"What is due."`
	Schedule
	RemainingDistance *int          `json:"remainingDistance,omitempty" jsonschema:"To dueMileage; below 0 when past it."`
	RemainingDays     *int          `json:"remainingDays,omitempty" jsonschema:"To dueDate; below 0 when past it."`
	ExpectedDate      Date          `json:"expectedDate,omitempty" jsonschema:"When the car will reach dueMileage at its recent pace."`
	State             ReminderState `json:"state" jsonschema:"ok, soon, overdue, or open for a to-do."`
	// ToKeep is the schedule that sets it again as it stands.
	ToKeep Schedule `json:"-"`
}
