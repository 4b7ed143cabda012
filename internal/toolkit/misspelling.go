package toolkit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
)

// strayNames reports the unknown arguments that must not be dropped in silence, because the caller meant something by them.
func (s *schema) strayNames(given arguments) (faults []string) {
	const mostReported = 10
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if s.property(name) != nil {
			continue
		}
		if slices.Contains(s.notOffered, name) {
			faults = append(faults, name+" is not available on this transport. Leave it out: over HTTP a file's content goes and comes as text.")
		} else if meant := s.meantBy(name, given); meant != "" {
			faults = append(faults, fmt.Sprintf("Unknown argument %.40q: did you mean %s?", name, meant))
		}
		if len(faults) == mostReported {
			break
		}
	}
	return faults
}

// meantBy returns the argument that a name is closest to, if it is close to any.
func (s *schema) meantBy(name string, given arguments) (meant string) {
	// Hosts add a sessionId of their own, but a handle that is dropped would send the call to another account.
	if value, _ := stringIn(given[name]); strings.HasPrefix(value, models.HandlePrefix) && s.property(sessionArgument) != nil && given[sessionArgument] == nil {
		return sessionArgument
	}
	if name = plain(name); name == "sessionid" {
		return ""
	}
	fewest := 0
	for _, property := range s.Properties {
		if _, isGiven := given[property.name]; !isGiven && slices.Contains(strings.Split(plain(property.tag.Get("mistaken")), ","), name) && name != "" {
			return property.name
		}
		if slips, ok := slipsBetween(name, plain(property.name)); ok && (meant == "" || slips < fewest) {
			meant, fewest = property.name, slips
		}
	}
	return meant
}

func plain(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// slipsBetween counts typing slips, and reports whether they are few enough for so long a name.
func slipsBetween(typed, name string) (slips int, ok bool) {
	allowed, startsAlike := 1, strings.HasPrefix(typed, name[:1]) // "bar" is another word than "car", and "version" than "session"
	switch {
	case len(name) >= 7 && startsAlike:
		allowed = 2
	case len(name) <= 2, len(name) <= 4 && !startsAlike:
		allowed = 0
	}
	if max(len(typed)-len(name), len(name)-len(typed)) > allowed {
		return 0, false
	}
	slips = editDistance(typed, name)
	return slips, slips <= allowed
}

// editDistance counts letters added, dropped, changed or swapped with a neighbour.
func editDistance(a, b string) int {
	distance := make([][]int, len(a)+1)
	for i := range distance {
		distance[i] = make([]int, len(b)+1)
		for j := range distance[i] {
			switch {
			case i == 0 || j == 0:
				distance[i][j] = i + j
			case a[i-1] == b[j-1]:
				distance[i][j] = distance[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				distance[i][j] = 1 + min(distance[i-2][j-2], distance[i-1][j], distance[i][j-1])
			default:
				distance[i][j] = 1 + min(distance[i-1][j-1], distance[i-1][j], distance[i][j-1])
			}
		}
	}
	return distance[len(a)][len(b)]
}
