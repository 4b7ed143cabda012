package models

import "time"

// User is an account of the local garage, as whoever runs the server sees it.
type User struct {
	ID ID `json:"-"`
	// Email is OwnerAccount for a built-in owner who has none.
	Email string `json:"email"`
	// Owner marks the built-in owner.
	Owner bool `json:"owner,omitempty"`
	RecordCounts
	LastUse time.Time `json:"lastUse,omitzero"`
	// Apps are those that are signed in through OAuth. Each app chose its own name.
	Apps []string `json:"apps"`
}

// RecordCounts says how much an account holds.
type RecordCounts struct {
	Cars      int `json:"cars"`
	Fills     int `json:"fills"`
	Costs     int `json:"costs"`
	Reminders int `json:"reminders"`
}
