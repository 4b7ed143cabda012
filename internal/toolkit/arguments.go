package toolkit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

// arguments are the members of a call's argument object.
type arguments map[string]json.RawMessage

// mend makes arguments fit their schema wherever nothing is lost by it, and reports all other faults at once.
// Even then it returns the arguments that are sound.
func (s *schema) mend(raw json.RawMessage, wrapper string) (arguments, error) {
	given, ok := objectIn(raw)
	if !ok {
		return nil, models.Errorf(models.InvalidInput, "The arguments must be a JSON object.")
	}
	faults := s.unwrap(given, wrapper)

	mended := arguments{}
	for _, property := range s.Properties {
		value, isGiven := given[property.name]
		switch {
		case isGiven && string(value) == property.tag.Get("filler"):
		case isGiven:
			var fault string
			if mended[property.name], fault = property.mendValue(value); fault != "" {
				faults = append(faults, fmt.Sprintf("%s must be %s.", property.name, fault))
			}
		case property.Default != nil:
			mended[property.name] = property.Default
		case slices.Contains(s.Required, property.name):
			faults = append(faults, property.name+" is required.")
		}
	}
	if faults = append(faults, s.strayNames(given)...); len(faults) > 0 {
		return mended, models.Errorf(models.InvalidInput, "%s", strings.Join(faults, " "))
	}
	return mended, nil
}

// objectIn reads an object, also one that a host has turned into a string, and drops its filler.
func objectIn(raw json.RawMessage) (object arguments, ok bool) {
	if isFiller(raw) {
		return arguments{}, true
	}
	if text, isString := stringIn(raw); isString {
		raw = json.RawMessage(text)
	}
	if json.Unmarshal(raw, &object) != nil || object == nil {
		return nil, false
	}
	maps.DeleteFunc(object, func(_ string, value json.RawMessage) bool { return isFiller(value) })
	return object, true
}

// isFiller recognises what hosts send for an argument that the model left out.
func isFiller(value json.RawMessage) bool {
	if text, isString := stringIn(value); isString {
		text = strings.TrimSpace(text)
		return text == "" || text == "null"
	}
	return len(value) == 0 || string(value) == "null"
}

func stringIn(value json.RawMessage) (text string, isString bool) {
	isString = len(value) > 0 && value[0] == '"' && json.Unmarshal(value, &text) == nil
	return text, isString
}

// unwrap lifts nested arguments up beside the flat ones.
func (s *schema) unwrap(given arguments, wrapper string) (faults []string) {
	if wrapper == "" {
		return nil
	}
	nested, ok := objectIn(given[wrapper])
	if !ok {
		return []string{fmt.Sprintf("%s is no argument of this tool. Its arguments: %s.", wrapper, wording.List(s.Properties, func(p *schema) string { return p.name }))}
	}
	for _, name := range slices.Sorted(maps.Keys(nested)) {
		if flat, twice := given[name]; twice && s.property(name) != nil {
			one, _ := s.property(name).mendValue(flat)
			other, _ := s.property(name).mendValue(nested[name])
			if !bytes.Equal(one, other) {
				faults = append(faults, fmt.Sprintf("%s has one value inside %s and another beside it. Give it once.", name, wrapper))
			}
		}
		given[name] = nested[name]
	}
	return faults
}
