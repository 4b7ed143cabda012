package models

import (
	"cmp"
	"encoding/json"
	"strconv"
	"time"
)

// Account is what QAuto answers to a sign-up or sign-in.
type Account struct {
	UserID        ID     `json:"userId" jsonschema:"Account id."`
	PhotoFilename string `json:"photoFilename" jsonschema:"Photo file name."`
	Settings
}

// Profile is what GET /users/profile answers.
type Profile struct {
	UserID        ID         `json:"userId" jsonschema:"Account id."`
	PhotoFilename string     `json:"photoFilename" jsonschema:"Photo file name."`
	Name          PersonName `json:"name" jsonschema:"First name."`
	LastName      PersonName `json:"lastName" jsonschema:"Last name."`
	DateBirth     Timestamp  `json:"dateBirth,omitempty" jsonschema:"Birth date, if set."`
	Country       Country    `json:"country,omitempty" jsonschema:"Country, if set."`
}

// KeptAccount is the part of an account that undo may keep and put back: no email and no password.
type KeptAccount struct {
	Profile
	Settings
}

// Ref implements Record.
func (a KeptAccount) Ref() Ref { return Ref{Kind: AccountKind, ID: a.UserID} }

// Backend says where an account is kept.
type Backend struct {
	Kind    string `json:"backend" jsonschema:"local or remote."`
	BaseURL string `json:"baseUrl,omitempty" jsonschema:"Address of a remote QAuto."`
}

// ProfileChange is the body of PUT /users/profile. Empty fields stay as they are.
type ProfileChange struct {
	Name      PersonName `json:"name,omitempty"`
	LastName  PersonName `json:"lastName,omitempty"`
	DateBirth Timestamp  `json:"dateBirth,omitempty"`
	Country   Country    `json:"country,omitempty"`
	// These two need the Logbook.
	ClearDateBirth bool `json:"clearDateBirth,omitempty"`
	ClearCountry   bool `json:"clearCountry,omitempty"`
}

// AppliedTo returns a profile after the change.
func (c ProfileChange) AppliedTo(profile Profile) Profile {
	if c.ClearDateBirth {
		profile.DateBirth = ""
	}
	if c.ClearCountry {
		profile.Country = ""
	}
	profile.Name, profile.LastName = cmp.Or(c.Name, profile.Name), cmp.Or(c.LastName, profile.LastName)
	profile.DateBirth, profile.Country = cmp.Or(c.DateBirth, profile.DateBirth), cmp.Or(c.Country, profile.Country)
	return profile
}

// User is an account of the local garage, as whoever runs the server sees it.
type User struct {
	ID ID `json:"-"`
	// Email is OwnerAccount for a built-in owner who has none.
	Email string `json:"email"`
	// Owner marks the built-in owner.
	Owner   bool      `json:"owner,omitempty"`
	Counts  Counts    `json:"-"`
	LastUse time.Time `json:"lastUse,omitzero"`
	// Apps are those that are signed in through OAuth. Each app chose its own name.
	Apps []string `json:"apps"`
	Sharing
}

// MarshalJSON puts the counts beside the other fields, as in "cars": 2.
func (u User) MarshalJSON() ([]byte, error) {
	type withoutMethods User
	fields := FieldsOf(withoutMethods(u))
	for kind, count := range u.Counts {
		fields[string(kind)+"s"] = json.RawMessage(strconv.Itoa(count))
	}
	return json.Marshal(fields)
}
