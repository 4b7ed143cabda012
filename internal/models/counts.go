package models

import "qauto-mcp/internal/words"

// RecordCounts says how much an account or a car holds.
type RecordCounts struct {
	Cars      int `json:"cars"`
	Fills     int `json:"fills"`
	Costs     int `json:"costs"`
	Reminders int `json:"reminders"`
}

// Describe reads "3 fills and 1 cost". It leaves out the cars, and the kinds that there are none of.
func (c RecordCounts) Describe() string {
	var kinds []string
	if c.Fills > 0 || c.Costs+c.Reminders == 0 {
		kinds = append(kinds, words.Count(c.Fills, "fill"))
	}
	if c.Costs > 0 {
		kinds = append(kinds, words.Count(c.Costs, "cost"))
	}
	if c.Reminders > 0 {
		kinds = append(kinds, words.Count(c.Reminders, "reminder"))
	}
	return words.JoinWithAnd(kinds)
}
