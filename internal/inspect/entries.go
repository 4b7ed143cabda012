package inspect

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"github.com/yosida95/uritemplate/v3"
)

// maxNameLength is Cursor's limit for the names of a server and a tool together.
const maxNameLength = 60

// The patterns are those of Claude's API. The protocol allows a dot in a tool's name too, but hosts do not.
var (
	toolName  = pattern(`^[a-zA-Z0-9_-]*$`)
	fieldName = pattern(`^[a-zA-Z0-9_.-]{1,64}$`)
)

// optionalMembers may be left out of an entry, but may not be null.
var optionalMembers = strings.Fields("title description annotations outputSchema mimeType arguments icons _meta")

// checkAddress checks what a caller asks for an entry by. seen holds the addresses of the entries before it.
func (r reviewer) checkAddress(kind kind, entry gjson.Result, seen map[string]bool) {
	if !hasText(entry, "name") {
		r.add("no-name", place{})
	}
	address := entry.Get(kind.address).Str
	if address != "" && seen[address] {
		r.add("duplicate-name", place{})
	}
	seen[address] = true
	switch {
	case kind.address == "uri" && !isURI(address), kind.address == "uriTemplate" && templateOf(entry) == nil:
		r.addDetail("bad-uri", place{}, quote(address))
	case kind.noun == "prompt" && strings.Contains(address, " "):
		// A host makes a command of a prompt's name, and a space ends a command.
		r.softened(Hint).add("bad-name", place{})
	}
}

// isURI looks only at the scheme and at braces, because hosts take spaces and other unescaped characters.
func isURI(text string) bool {
	scheme, _, found := strings.Cut(text, ":")
	parsed, err := url.Parse(scheme + ":")
	return found && err == nil && parsed.Scheme != "" && !strings.ContainsAny(text, "{}")
}

// templateOf returns nil for an entry without a valid URI template.
func templateOf(entry gjson.Result) *uritemplate.Template {
	template, err := uritemplate.New(maskAsBlank(entry.Get("uriTemplate").Str))
	if err != nil || !hasText(entry, "uriTemplate") {
		return nil
	}
	return template
}

func (r reviewer) checkTemplate(entry gjson.Result) {
	template := templateOf(entry)
	if template == nil {
		return
	}
	variables := newField()
	for _, name := range template.Varnames() {
		variables.child(name)
	}
	r.checkListedArguments(readDocstring(entry.Get("description").Str), variables)
}

// checkShape decodes an entry as a client does. A file that a script saved may have nulls that the server never sent.
func (r reviewer) checkShape(kind kind, entry gjson.Result, asSent bool) {
	if !entry.IsObject() {
		return // It has no name, which is reported.
	}
	err := json.Unmarshal([]byte(entry.Raw), kind.shape)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		r.addDetail("bad-entry", place{path: wrong.Field}, "cannot be of type "+wrong.Value)
	}
	for name, value := range members(entry) {
		if asSent && value.Type == gjson.Null && slices.Contains(optionalMembers, name) {
			r.addDetail("bad-entry", place{path: name}, "cannot be null")
		}
	}
}

func (r reviewer) checkToolName(serverName, name string) {
	if !toolName().MatchString(name) {
		r.add("bad-name", place{})
	}
	if length := utf8.RuneCountInString(serverName + name); length > maxNameLength {
		r.addDetail("long-name", place{}, fmt.Sprint(length, " characters"))
	}
}

// checkFieldName is strict with a tool's own arguments, which are what the API checks.
func (r reviewer) checkFieldName(at place, name string, isTopLevel bool) {
	switch {
	case fieldName().MatchString(name):
	case isTopLevel:
		r.add("bad-field-name", at)
	case !fieldName().MatchString(strings.TrimLeft(name, "$@")): // Other formats fix such names as $gt and @type.
		r.softened(Warning).add("bad-field-name", at)
	}
}
