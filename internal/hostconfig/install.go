package hostconfig

import (
	"errors"
	"fmt"
	"os"
	"strings"
)

// Result says what Install or Uninstall did.
type Result struct {
	Changed bool
	// Backup is the file that holds the text from before the change. A new file has none.
	Backup string
	// Previous is the entry from before the change, or nil if there was none.
	Previous *Entry
	// HasByteOrderMark is set if the file starts with one. It is kept.
	HasByteOrderMark bool
}

// format edits one kind of file. Its text has no byte order mark, and keys is the path to the entry.
type format interface {
	decode(text string) (map[string]any, error)
	// set gives a key of the entry a value, which is already quoted. It creates the entry if it is missing.
	set(text string, keys []string, key, value string) string
	remove(text string, keys []string) string
}

// Snippet returns a whole configuration for the file at path, with only this entry in it.
func (h Host) Snippet(path string, entry Entry) string { return h.in(path).write("", entry) }

// Install writes the entry into the file at path. Whatever else an earlier entry holds stays.
func (h Host) Install(path string, entry Entry) (Result, error) {
	h = h.in(path)
	return h.change(path, func(text string, previous *Entry) (string, error) {
		switch {
		case previous != nil && previous.URL != "" && entry.URL == "":
			return "", fmt.Errorf("its %q entry connects to a URL; "+
				"to replace it, run `qauto-mcp uninstall %s` first", EntryName, h.Name)
		case previous != nil && previous.URL != entry.URL:
			// The old entry's headers may hold a password, which must not go to a new address.
			return "", fmt.Errorf("its %q entry is for another server; "+
				"to replace it, run `qauto-mcp uninstall %s` first", EntryName, h.Name)
		case sameEntry(previous, &entry):
			return text, nil
		}
		edited := h.write(text, entry)
		return edited, h.verify(text, edited, &entry)
	})
}

// Uninstall takes the entry out of the file at path.
func (h Host) Uninstall(path string) (Result, error) {
	h = h.in(path)
	return h.change(path, func(text string, entry *Entry) (string, error) {
		if entry == nil {
			return text, nil
		}
		if original, ok := h.beforeInstall(path, text, *entry); ok {
			return original, nil
		}
		edited := h.format.remove(text, h.keys())
		return edited, h.verify(text, edited, nil)
	})
}

// beforeInstall returns the backup's text if installing is all that happened since.
// Only the backup shows whether an empty section was there before the install.
func (h Host) beforeInstall(path, text string, installed Entry) (string, bool) {
	backup, err := os.ReadFile(path + backupSuffix)
	if err != nil {
		return "", false
	}
	original := strings.TrimPrefix(string(backup), byteOrderMark)
	_, entry, err := h.parse(original)
	return original, err == nil && entry == nil && h.write(original, installed) == text
}

func (h Host) change(path string, edit func(text string, entry *Entry) (string, error)) (Result, error) {
	refuse := func(err error) (Result, error) { return Result{}, fmt.Errorf("%s was left as it is: %w", path, err) }
	file, err := readConfig(path)
	if err != nil {
		return refuse(err)
	}
	_, entry, err := h.parse(file.text)
	if err != nil {
		return refuse(err)
	}
	edited, err := edit(file.text, entry)
	if err != nil {
		return refuse(err)
	}
	result := Result{Changed: edited != file.text, Previous: entry, HasByteOrderMark: file.bom != ""}
	if result.Changed {
		if result.Backup, err = file.replace(edited); err != nil {
			return refuse(err)
		}
	}
	return result, nil
}

func (h Host) keys() []string { return []string{h.section, EntryName} }

// parse splits a file into the entry and the rest, and refuses a shape that the host would not take.
func (h Host) parse(text string) (rest map[string]any, entry *Entry, err error) {
	if rest, err = h.format.decode(text); err != nil {
		return nil, nil, err
	}
	section, found := rest[h.section]
	if !found {
		return rest, nil, nil
	}
	servers, ok := section.(map[string]any)
	if !ok {
		return nil, nil, fmt.Errorf("%q must hold servers by name; fix or remove it", h.section)
	}
	if value, found := servers[EntryName]; found {
		if entry, ok = readEntry(value); !ok {
			return nil, nil, fmt.Errorf(`%s.%s must hold settings by name, `+
				`with "command" as a string and "args" as a list; fix or remove it`, h.section, EntryName)
		}
		delete(servers, EntryName)
	}
	if len(servers) == 0 {
		delete(rest, h.section)
	}
	return rest, entry, nil
}

// verify reads an edit back: the entry must be as wanted, or be gone if that is nil, and nothing else may differ.
func (h Host) verify(text, edited string, want *Entry) error {
	before, _, errBefore := h.parse(text)
	after, entry, errAfter := h.parse(edited)
	// Compared as text, because TOML's nan is not equal to itself.
	restIsSame := fmt.Sprintf("%#v", before) == fmt.Sprintf("%#v", after)
	if errBefore != nil || errAfter != nil || !sameEntry(entry, want) || !restIsSame {
		return errors.New("the entry cannot be edited safely in it; edit it by hand (`install --print` shows the entry)")
	}
	return nil
}
