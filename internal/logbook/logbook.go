// Package logbook has the rules of a car's log, each in one place. It does no I/O and writes no sentence.
//
// A service asks it before it sends a write, and the local garage asks it again before it stores one, so the tools and
// the REST API agree. A broken rule is a Violation. What is allowed but worth telling is a Note. Each front words them.
package logbook

import (
	"time"

	"qauto-mcp/internal/models"
)

// Rules judge one write.
type Rules struct {
	Today Today
	// Force accepts a reading that looks mistyped, and a fill that looks like another one.
	Force bool

	// The rest is what QAuto does otherwise than the logbook.

	// OneTank lets no two fills share a reading, because QAuto knows no fuels.
	OneTank bool
	// FixedStart refuses a fill at or below the reading at which its car's log starts. The logbook moves the start.
	FixedStart bool
}

// QAutoRules returns the rules of a plain request. QAuto counts days in UTC, and looks for no typos.
func QAutoRules(now time.Time) Rules {
	today := models.DateOf(now.UTC())
	return Rules{Today: Today{Date: today, Latest: today}, Force: true, OneTank: true, FixedStart: true}
}

// Violation is a rule that a write would break. Its fields are the facts that a front needs to say why.
type Violation interface {
	error
	isViolation()
}

// violation makes a struct that embeds it a Violation.
type violation struct{}

func (violation) Error() string { return "a rule of the logbook is broken" }
func (violation) isViolation()  {}

// Note is something worth telling about a write that was accepted.
type Note interface{ isNote() }

// note makes a struct that embeds it a Note.
type note struct{}

func (note) isNote() {}
