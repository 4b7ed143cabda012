package logbook

import (
	"slices"

	"qauto-mcp/internal/models"
)

// OwnersRight is something that a member of a shared garage may not do.
type OwnersRight int

// The owner's rights. A member may do everything else.
const (
	Share OwnersRight = iota
	DeleteCars
	ChooseUnits
	EditOwnersProfile
	RestoreUnshared
)

// The violations of the rules of sharing.
type (
	// OwnerOnly is a member's attempt at what only the owner may do.
	OwnerOnly struct {
		violation
		Right OwnersRight
	}
	// AlreadyMember is an account that wants to join a second garage.
	AlreadyMember struct {
		violation
		Owner string
	}
	// HasMembers is an owner who wants to join another garage, which would make a chain of them.
	HasMembers struct{ violation }
	// OwnInvite is an owner who wants to join with their own code.
	OwnInvite struct{ violation }
)

// CheckOwner refuses a member one of the owner's rights.
func CheckOwner(sharing models.Sharing, right OwnersRight) error {
	if sharing.IsMember() {
		return OwnerOnly{Right: right}
	}
	return nil
}

// CheckJoin lets an account join a garage only while it shares none.
func CheckJoin(own models.Sharing) error {
	switch {
	case own.IsMember():
		return AlreadyMember{Owner: own.GarageOwner}
	case len(own.Members) > 0:
		return HasMembers{}
	}
	return nil
}

// CheckMembersEdits judges a member's write by what it did. So the rule holds for an import and an undo too.
func CheckMembersEdits(edits []models.Edit) error {
	for _, edit := range edits {
		if edit.After == nil && edit.Identity().Kind == models.CarKind {
			return OwnerOnly{Right: DeleteCars}
		}
		before, isAccount := edit.Before.(models.KeptAccount)
		if !isAccount {
			continue
		}
		after := edit.After.(models.KeptAccount)
		if before.Profile != after.Profile {
			return OwnerOnly{Right: EditOwnersProfile}
		}
		if err := CheckMembersSettings(before.Settings, after.Settings); err != nil {
			return err
		}
	}
	return nil
}

// CheckUndoFromBeforeJoining keeps a member from bringing back what the owner deleted before they shared the garage.
func CheckUndoFromBeforeJoining(edits []models.Edit) error {
	if slices.ContainsFunc(edits, func(edit models.Edit) bool { return edit.After == nil }) {
		return OwnerOnly{Right: RestoreUnshared}
	}
	return nil
}

// CheckMembersSettings leaves a member the volume unit and the time zone, which change no stored figure's meaning.
func CheckMembersSettings(before, after models.Settings) error {
	if before.Relabels(after) || before.CurrencyIsDefault != after.CurrencyIsDefault {
		return OwnerOnly{Right: ChooseUnits}
	}
	return nil
}
