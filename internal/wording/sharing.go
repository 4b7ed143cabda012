package wording

import (
	"strings"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// DeletedAccount stands for the maker of a change whose account is gone.
const DeletedAccount = "a deleted account"

// Sharing is a sentence on who uses a garage. It is empty for one that is not shared.
func Sharing(sharing models.Sharing) string {
	switch {
	case sharing.IsMember():
		return "This account uses the garage of " + sharing.GarageOwner + "."
	case len(sharing.Members) > 0:
		return "The garage is shared with " + strings.Join(sharing.Members, ", ") + "."
	}
	return ""
}

var ownersRights = map[logbook.OwnersRight]string{
	logbook.Share:             "invite or remove a member",
	logbook.DeleteCars:        "delete a car, or undo a change that added one",
	logbook.ChooseUnits:       "choose its currency or unit of distance, which a first bill or an import may do too",
	logbook.EditOwnersProfile: "take back a change to their profile",
	logbook.RestoreUnshared:   "bring back what was deleted before this account joined",
}

func sharingRefusal(broken logbook.Violation) error {
	switch v := broken.(type) {
	case logbook.OwnerOnly:
		return refused("Only the owner of this shared garage can %s. Ask them to.", ownersRights[v.Right])
	case logbook.AlreadyMember:
		return refused("This account already uses the garage of %s. To join another, leave that one first.", v.Owner)
	case logbook.HasMembers:
		return refused("This account shares its own garage. To join another, remove its members first.")
	case logbook.OwnInvite:
		return refused("This code is for this account's own garage. The other person joins with it, from their account.")
	}
	return nil
}
