package models

import (
	"cmp"
	"errors"
	"path"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // Windows and small containers have no list of zones
)

// Settings are the labels of an account's figures. Changing them converts nothing.
type Settings struct {
	Currency      Currency      `json:"currency" jsonschema:"Currency of all costs."`
	DistanceUnits DistanceUnits `json:"distanceUnits" jsonschema:"Unit of all mileage: km, or ml for miles."`

	// The rest is the logbook's.

	CurrencyIsDefault bool `json:"currencyIsDefault,omitempty" jsonschema:"The user has not named a currency yet."`
	// VolumeUnit is empty for litres.
	VolumeUnit VolumeUnit `json:"volumeUnit,omitempty" jsonschema:"Unit in which the user reads volumes, if set."`
	TimeZone   TimeZone   `json:"timeZone,omitempty" jsonschema:"Where today is counted; the server's zone if unset."`
}

// SettingsChange is the body of PUT /users/settings. Empty fields stay as they are.
type SettingsChange struct {
	Settings
	// ClearTimeZone needs the Logbook.
	ClearTimeZone bool `json:"clearTimeZone,omitempty"`
}

// AppliedTo returns the settings after the change. A default currency that is only sent back stays a default.
func (c SettingsChange) AppliedTo(s Settings) Settings {
	if c.Currency != "" && (c.Currency != s.Currency || !c.CurrencyIsDefault) {
		s = s.Choosing(c.Currency)
	}
	if c.ClearTimeZone {
		s.TimeZone = ""
	}
	s.DistanceUnits = cmp.Or(c.DistanceUnits, s.DistanceUnits)
	s.VolumeUnit, s.TimeZone = cmp.Or(c.VolumeUnit, s.VolumeUnit), cmp.Or(c.TimeZone, s.TimeZone)
	return s
}

// Validate checks the units and the time zone.
func (s Settings) Validate() error {
	return errors.Join(
		checkChoice("distanceUnits", s.DistanceUnits), checkChoice("volumeUnit", s.VolumeUnit), s.TimeZone.Validate())
}

// Choosing returns the settings after the user has named their currency.
func (s Settings) Choosing(currency Currency) Settings {
	s.Currency, s.CurrencyIsDefault = currency, false
	return s
}

// Relabels reports whether stored figures would mean something else under the other settings.
func (s Settings) Relabels(other Settings) bool {
	return s.Currency != other.Currency || s.DistanceUnits != other.DistanceUnits
}

// Contradicts is Relabels for what the user has stated. Amounts under a default currency may have been in any.
func (s Settings) Contradicts(other Settings) bool {
	if s.CurrencyIsDefault {
		s.Currency = other.Currency
	}
	return s.Relabels(other)
}

// Uses reports whether a word, such as "EUR", "miles" or "l", names a currency or unit of this account.
func (s Settings) Uses(word string) bool {
	currency, distance := string(s.Currency), string(s.DistanceUnits)
	own := []string{currency, s.Currency.Synonyms()[currency], s.DistanceUnits.Synonyms()[distance], LiterWords}
	return IsOneOf(word, strings.Join(own, " "))
}

// TimeZone is an IANA name, such as Europe/Kyiv.
type TimeZone string

// locations keeps the zones that were loaded, because each load reads a file.
var locations sync.Map

// Location returns nil for a name that is empty or unknown.
func (z TimeZone) Location() *time.Location {
	if z == "" || z == "Local" { // package time takes these for UTC and for the server's zone
		return nil
	}
	if known, found := locations.Load(z); found {
		return known.(*time.Location)
	}
	location, err := time.LoadLocation(string(z))
	if err != nil || path.Clean(string(z)) != string(z) {
		return nil
	}
	locations.Store(z, location)
	return location
}

// Validate accepts the empty name too.
func (z TimeZone) Validate() error {
	if z != "" && z.Location() == nil {
		return Errorf(InvalidInput, "timeZone must be an IANA name, such as Europe/Kyiv or America/Los_Angeles.")
	}
	return nil
}
