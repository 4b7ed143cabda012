package toolkit

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hbollon/go-edlib"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// Unknown is an argument that the tool does not have. The reply says that it was ignored.
type Unknown struct {
	// Both are cut short if they are long. Never show the Value: it may be a password.
	Name, Value string
}

// Refuse returns the error of a call that must not go on with this argument. The reply then does not call it ignored.
func (u Unknown) Refuse(format string, args ...any) error {
	return &models.Error{Code: models.InvalidInput, Message: fmt.Sprintf(format, args...), UnknownArgument: u.Name}
}

const (
	// mostNamed and longestName keep a message short, however much a caller sends.
	mostNamed   = 10
	longestName = 40
	// mostUnknown is far more than any host sends.
	mostUnknown = 100
)

// hostKeys are added by hosts (Gemini CLI, n8n). The model did not write them, so it is not told about them.
var hostKeys = []string{"wait_for_previous", "toolCallId", "sessionId", "action", "chatInput"}

// classifyUnknown divides the unknown arguments into those to ignore and the mistakes, for which the call is refused.
func (in *input) classifyUnknown(given rawObject) (ignored []Unknown, mistakes []string) {
	if len(given) > len(in.parameters)+mostUnknown {
		const format = "There are more than %d unknown arguments. Give only those in the schema."
		return nil, []string{fmt.Sprintf(format, mostUnknown)}
	}
	_, takesHandle := in.parameter(sessionArgument)
	for _, fullName := range slices.Sorted(maps.Keys(given)) {
		if _, known := in.parameter(fullName); known {
			continue
		}
		value, _ := textOf(given[fullName])
		name := words.Shorten(fullName, longestName)
		meant, misspelt := in.meantBy(name, given)
		switch {
		case in.notOffered[name] != "":
			mistakes = append(mistakes, name+" "+in.notOffered[name])
		case takesHandle && given[sessionArgument] == nil && strings.HasPrefix(value, models.HandlePrefix):
			// Without its handle the call would go to another account.
			mistakes = append(mistakes, fmt.Sprintf("Unknown argument %q: did you mean %s?", name, sessionArgument))
		case slices.Contains(hostKeys, name):
		case misspelt && foldName(name) != "sessionid":
			// The description says which unit or meaning the value must have there.
			const format = "Unknown argument %q: did you mean %s? (%s)"
			mistakes = append(mistakes, fmt.Sprintf(format, name, meant.name, meant.schema.Description))
		default:
			ignored = append(ignored, Unknown{Name: name, Value: words.Shorten(value, models.MaxTextLength)})
		}
	}
	return ignored, mistakes[:min(len(mistakes), mostNamed)]
}

// ignoredNote is the sentence that names the unknown arguments, with a space before it. It is empty if there are none.
func ignoredNote(unknown []Unknown) string {
	if len(unknown) == 0 {
		return ""
	}
	named := unknown[:min(len(unknown), mostNamed)]
	names := words.List(named, func(argument Unknown) string { return strconv.Quote(argument.Name) })
	if more := len(unknown) - mostNamed; more > 0 {
		names += fmt.Sprintf(" and %d more", more)
	}
	return fmt.Sprintf(" Ignored %s: %s.", words.Count(len(unknown), "unknown argument"), names)
}

// meantBy returns the parameter that an unknown name most likely stands for, if there is one.
func (in *input) meantBy(name string, given rawObject) (meant parameter, found bool) {
	name = foldName(name)
	fewest := 0
	for _, p := range in.parameters {
		mistaken := strings.Split(foldName(p.field.Tag.Get("mistaken")), ",")
		if given[p.name] == nil && name != "" && slices.Contains(mistaken, name) {
			return p, true
		}
		if typos, ok := countTypos(name, foldName(p.name)); ok && (!found || typos < fewest) {
			meant, fewest, found = p, typos, true
		}
	}
	return meant, found
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// foldName makes car_id and carId the same.
func foldName(name string) string { return separators.Replace(strings.ToLower(name)) }

// countTypos also reports whether they are few enough for a name of that length.
func countTypos(typed, name string) (typos int, ok bool) {
	// "bar" is another word than "car", and "version" than "session".
	allowed, startsAlike := 1, strings.HasPrefix(typed, name[:1])
	switch {
	case len(name) >= 7 && startsAlike:
		allowed = 2
	case len(name) <= 2, len(name) <= 4 && !startsAlike:
		allowed = 0
	}
	if max(len(typed)-len(name), len(name)-len(typed)) > allowed {
		return 0, false
	}
	typos = edlib.OSADamerauLevenshteinDistance(typed, name) // two swapped letters are one typo
	return typos, typos <= allowed
}
