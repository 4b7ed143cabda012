package models

// InviteDays is how long an invite code to a garage lasts.
const InviteDays = 7

// Sharing says who uses the garage that an account's calls go to. It is empty for a garage that is not shared.
type Sharing struct {
	GarageOwner string   `json:"garageOwner,omitempty" jsonschema:"Whose garage this account uses, if not its own."`
	Members     []string `json:"members,omitempty" jsonschema:"Emails of those who share the garage with its owner."`
}

// IsMember reports whether the account uses another's garage.
func (s Sharing) IsMember() bool { return s.GarageOwner != "" }

// Members is what an owner is told after inviting or removing someone.
type Members struct {
	InviteCode string   `json:"inviteCode,omitempty" jsonschema:"The secret that lets one account join."`
	Members    []string `json:"members" jsonschema:"Emails of those who have joined."`
}
