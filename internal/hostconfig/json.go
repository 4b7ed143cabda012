package hostconfig

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// jsonFormat edits JSON that may have comments and trailing commas.
// hujson finds the places; the edits are made in the text.
type jsonFormat struct{}

// parseJSON takes a text of only blanks and comments as an empty object, and returns the text with that object added.
func parseJSON(text string) (string, hujson.Value, error) {
	// hujson wants a line ending after a last comment.
	root, err := hujson.Parse([]byte(text + "\n"))
	if err == nil || !hujson.Extra(text+"\n").IsValid() {
		return text, root, err
	}
	ending := lineEnding(text)
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += ending
	}
	return parseJSON(text + "{}" + ending)
}

func (jsonFormat) decode(text string) (map[string]any, error) {
	_, root, err := parseJSON(text)
	if err != nil {
		var line, column int
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column) // hujson has no error type.
		return nil, syntaxError("JSON", text, line, column)
	}
	root.Standardize()
	decoder := json.NewDecoder(bytes.NewReader(root.Pack()))
	decoder.UseNumber()
	var settings map[string]any
	if err := decoder.Decode(&settings); err != nil || settings == nil {
		return nil, errors.New("it must hold one JSON object, in braces")
	}
	return settings, nil
}

// walkJSON follows keys as far as they go. It returns the values on the way, the root first.
func walkJSON(root hujson.Value, keys []string) []hujson.Value {
	values := []hujson.Value{root}
	for _, key := range keys {
		parent := values[len(values)-1]
		index := memberIndex(parent, key)
		if index < 0 {
			break
		}
		values = append(values, members(parent)[index].Value)
	}
	return values
}

func members(object hujson.Value) []hujson.ObjectMember { return object.Value.(*hujson.Object).Members }

// memberIndex finds the last member with this name, which is the one that a host reads.
func memberIndex(object hujson.Value, name string) int {
	for i, member := range slices.Backward(members(object)) {
		if member.Name.Value.(hujson.Literal).String() == name {
			return i
		}
	}
	return -1
}

func (jsonFormat) set(text string, keys []string, key, value string) string {
	text, root, _ := parseJSON(text) // decode has checked the text.
	values := walkJSON(root, append(slices.Clip(keys), key))
	found, last := len(values)-1, values[len(values)-1]
	if found > len(keys) {
		return splice(text, last.StartOffset, last.EndOffset, value)
	}
	indentStep := "  "
	if top := members(root); len(top) > 0 && startsLine(text, top[0].Name.StartOffset) {
		indentStep = indentAt(text, top[0].Name.StartOffset)
	}
	lines := []string{quote(key) + ": " + value}
	for _, parent := range slices.Backward(keys[found:]) {
		for i := range lines {
			lines[i] = indentStep + lines[i]
		}
		lines = slices.Concat([]string{quote(parent) + ": {"}, lines, []string{"}"})
	}
	return insertMember(text, last, lines, indentStep)
}

// insertMember puts a member first in an object, so that none of the user's lines needs a new comma.
func insertMember(text string, object hujson.Value, lines []string, indentStep string) string {
	ending, outer := lineEnding(text), indentAt(text, object.StartOffset)
	indent, comma := outer+indentStep, ""
	if others := members(object); len(others) > 0 {
		comma = ","
		if first := others[0].Name.StartOffset; startsLine(text, first) {
			indent = indentAt(text, first)
		}
	}
	block := indent + strings.Join(lines, ending+indent) + comma + ending
	at := skipComments(text, object.StartOffset+1)
	switch {
	case text[at] == '\n':
		return splice(text, at+1, at+1, block)
	case text[at] == '}' && (startsLine(text, object.StartOffset) || strings.Contains(strings.TrimSpace(text), "\n")):
		return splice(text, at, at, ending+block+outer)
	}
	// The object is written on one line, and stays so.
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	return splice(text, at, at, strings.Join(lines, "")+comma)
}

var blanksAndComments = regexp.MustCompile(`^([ \t\r]|//.*|/\*(?s:.*?)\*/)*`)

// skipComments returns the offset of the next token, or of the end of the line if that comes first.
func skipComments(text string, offset int) int {
	return offset + len(blanksAndComments.FindString(text[offset:]))
}

// remove repeats, because the file may have the entry twice, and the host would then use the other one.
func (jsonFormat) remove(text string, keys []string) string {
	for {
		_, root, _ := parseJSON(text) // decode has checked the text.
		values := walkJSON(root, keys)
		if len(values) <= len(keys) {
			return text
		}
		section := values[len(keys)-1]
		text = removeMember(text, section, memberIndex(section, keys[len(keys)-1]))
	}
}

func removeMember(text string, object hujson.Value, index int) string {
	all := members(object)
	start, end := all[index].Name.StartOffset, all[index].Value.EndOffset
	if len(all) == 1 && isBlank(text[object.StartOffset+1:start]) && isBlank(text[end:object.EndOffset-1]) {
		return splice(text, object.StartOffset, object.EndOffset, "{}")
	}
	commaAfter := func(member hujson.ObjectMember) int { return member.Value.EndOffset + len(member.Value.AfterExtra) }
	if comma := commaAfter(all[index]); text[comma] == ',' {
		return cut(splice(text, comma, comma+1, ""), start, end)
	}
	text = cut(text, start, end)
	if index > 0 {
		comma := commaAfter(all[index-1])
		text = splice(text, comma, comma+1, "")
	}
	return text
}
