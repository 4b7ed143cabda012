package models

import (
	"encoding/json"
	"slices"
	"strings"
)

// MaxJobs is the most jobs of one cost.
const MaxJobs = 30

// Jobs are what was done on one bill, one to a line. Unlike a slice they can be compared with ==.
// In JSON they are a list.
type Jobs string

// JobsOf leaves out empty titles and repeats.
func JobsOf(titles ...string) Jobs {
	var lines []string
	seen := map[string]bool{"": true}
	for _, title := range titles {
		if key := JobKey(title); !seen[key] {
			seen[key] = true
			lines = append(lines, strings.Join(strings.Fields(title), " "))
		}
	}
	return Jobs(strings.Join(lines, "\n"))
}

// List returns the titles.
func (j Jobs) List() []string {
	return strings.FieldsFunc(string(j), func(r rune) bool { return r == '\n' })
}

// String reads "Oil change, Air filter".
func (j Jobs) String() string { return strings.Join(j.List(), ", ") }

// MarshalJSON writes a list.
func (j Jobs) MarshalJSON() ([]byte, error) { return json.Marshal(j.List()) }

// UnmarshalJSON reads a list or null.
func (j *Jobs) UnmarshalJSON(text []byte) error {
	var titles []string
	err := json.Unmarshal(text, &titles)
	*j = JobsOf(titles...)
	return err
}

func (j Jobs) validate() error {
	titles := j.List()
	if len(titles) > MaxJobs {
		return Errorf(InvalidInput, "A cost can have at most %d jobs. Put the small ones in its note.", MaxJobs)
	}
	for _, title := range titles {
		if err := checkLine("Each job", title); err != nil {
			return err
		}
	}
	return nil
}

// JobKey is the same for a title in any letter case, and whatever the spaces between its words.
// Keys are stored, so a title must get the same one in every release.
func JobKey(title string) string {
	return strings.ToLower(strings.ToUpper(strings.Join(strings.Fields(title), " "))) // Greek has two small sigmas
}

// JobKeys are the keys of the reminders that a cost settles: its title and its jobs, or else its category.
// A refund settles none, or an insurer's payout would renew the insurance.
func (c Cost) JobKeys() (keys []string) {
	if c.IsRefund() {
		return nil
	}
	titles := c.Jobs.List()
	if c.Title != "" || c.Jobs == "" {
		titles = append(titles, c.Name())
	}
	for _, title := range titles {
		keys = append(keys, JobKey(title))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
