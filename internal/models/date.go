package models

import (
	"encoding/json"
	"fmt"
	"time"
)

// Date is a calendar day, YYYY-MM-DD. Dates compare with < and ==; the zero value means "not given".
type Date string

// DateOf returns the day of a moment, in the moment's own time zone.
func DateOf(moment time.Time) Date { return Date(moment.Format(time.DateOnly)) }

// ParseDate reads a date, or the day of an ISO timestamp as it is written.
func ParseDate(text string) (Date, error) {
	day := text
	if n := len(time.DateOnly); len(text) > n && (text[n] == 'T' || text[n] == ' ') {
		day = text[:n]
	}
	if _, err := time.Parse(time.DateOnly, day); err != nil {
		return "", fmt.Errorf("%.40q is not a date in the form YYYY-MM-DD", text)
	}
	return Date(day), nil
}

// UnmarshalJSON also takes a timestamp, since QAuto echoes dates as they were sent.
func (d *Date) UnmarshalJSON(raw []byte) error {
	var text string
	err := json.Unmarshal(raw, &text)
	if err == nil && text != "" {
		*d, err = ParseDate(text)
	}
	return err
}

// Time returns the start of the day in UTC.
func (d Date) Time() time.Time {
	start, _ := time.Parse(time.DateOnly, string(d)) // a Date that does not parse is the zero value
	return start
}

// Timestamp returns the start of the day as QAuto writes it. It is empty for the zero Date.
func (d Date) Timestamp() Timestamp {
	if d == "" {
		return ""
	}
	return TimestampOf(d.Time())
}

// AddDays returns a later day, or an earlier one for a negative number.
func (d Date) AddDays(days int) Date { return DateOf(d.Time().AddDate(0, 0, days)) }

// DaysSince returns how many days d lies after another date.
func (d Date) DaysSince(earlier Date) int {
	const secondsPerDay = 24 * 60 * 60
	return int((d.Time().Unix() - earlier.Time().Unix()) / secondsPerDay)
}

// DateRange includes both of its ends; an empty end is open.
type DateRange struct{ From, To Date }

// Contains reports whether the day lies in the range.
func (r DateRange) Contains(day Date) bool {
	return day >= r.From && (r.To == "" || day <= r.To)
}

// Validate refuses a range that ends before it starts.
func (r DateRange) Validate() error {
	if r.To != "" && r.From > r.To {
		return Errorf(InvalidInput, "from (%s) is after to (%s). Swap them.", r.From, r.To)
	}
	return nil
}

// Timestamp is a moment as QAuto writes it: 2026-03-05T14:09:14.955Z.
type Timestamp string

// TimestampOf writes a moment in QAuto's form.
func TimestampOf(moment time.Time) Timestamp {
	return Timestamp(moment.UTC().Format("2006-01-02T15:04:05.000Z"))
}

// Time returns the zero time if the text is no timestamp.
func (t Timestamp) Time() time.Time {
	moment, _ := time.Parse(time.RFC3339, string(t))
	return moment
}

// Date returns the UTC day, or the zero Date if the text is no timestamp.
func (t Timestamp) Date() Date {
	day, _ := ParseDate(string(t))
	return day
}
