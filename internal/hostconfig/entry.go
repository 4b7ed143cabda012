package hostconfig

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Entry is the server's entry in a host's file. It has a Command or a URL.
type Entry struct {
	Command string
	Args    []string
	URL     string

	// Env is read and never written. It may hold secrets.
	Env map[string]string
	// ImportsEnv is set if the entry has the host fetch more variables, from a file or from its own.
	ImportsEnv bool
	// Disabled is set if the entry tells the host not to use it.
	Disabled bool
}

// Read returns the entry in the file at path, or nil if there is none.
func (h Host) Read(path string) (*Entry, error) {
	file, err := readConfig(path)
	if err != nil {
		return nil, err
	}
	_, entry, err := h.in(path).parse(file.text)
	return entry, err
}

// readEntry reports false for a shape that no host takes.
func readEntry(value any) (*Entry, bool) {
	fields, isObject := value.(map[string]any)
	command, isString := fields["command"].(string)
	args, isList := fields["args"].([]any)
	if !isObject || fields["command"] != nil && !isString || fields["args"] != nil && !isList {
		return nil, false
	}
	url, _ := fields["url"].(string)
	httpURL, _ := fields["httpUrl"].(string)
	entry := &Entry{
		Command: command, URL: cmp.Or(httpURL, url), Env: map[string]string{},
		ImportsEnv: fields["envFile"] != nil || fields["env_vars"] != nil,
		Disabled:   fields["enabled"] == false,
	}
	for _, arg := range args {
		entry.Args = append(entry.Args, fmt.Sprint(arg))
	}
	env, _ := fields["env"].(map[string]any)
	for name, text := range env {
		if text != nil { // null unsets a variable
			entry.Env[name] = fmt.Sprint(text)
		}
	}
	return entry, true
}

// sameEntry compares what Install writes. Nil means no entry.
func sameEntry(a, b *Entry) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Command == b.Command && a.URL == b.URL && slices.Equal(a.Args, b.Args)
}

// write puts an entry into a text that parses. Each new key goes to the top, so they are written last to first.
func (h Host) write(text string, entry Entry) string {
	_, previous, _ := h.parse(text)
	set := func(key, value string) { text = h.format.set(text, h.keys(), key, value) }
	if len(entry.Args) > 0 {
		var quoted []string
		for _, arg := range entry.Args {
			quoted = append(quoted, quote(arg))
		}
		set("args", "["+strings.Join(quoted, ", ")+"]")
	}
	key, value, kind := "command", entry.Command, h.stdioType
	if entry.URL != "" {
		key, value, kind = h.urlKey, entry.URL, h.httpType
	}
	set(key, quote(value))
	if kind != "" && previous == nil {
		set("type", quote(kind))
	}
	return text
}
