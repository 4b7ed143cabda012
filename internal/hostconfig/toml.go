package hostconfig

import (
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// tomlFormat edits TOML. go-toml finds the places; the edits are made in the text, since encoding would drop comments.
type tomlFormat struct{}

func (tomlFormat) decode(text string) (map[string]any, error) {
	settings := map[string]any{}
	err := toml.Unmarshal([]byte(text), &settings)
	if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := decodeErr.Position()
		return nil, syntaxError("TOML", text, line, column)
	}
	return settings, err
}

// tomlItem is a [header] with the keys below it, or one key with its value.
type tomlItem struct {
	// path is the full key, and depth is how many of its parts the enclosing table gave.
	path       []string
	depth      int
	start, end int
	// value is where the value starts, or for a header the line after it.
	value  int
	kind   unstable.Kind
	inline bool
}

func (item tomlItem) isHeader() bool {
	return item.kind == unstable.Table || item.kind == unstable.ArrayTable
}

// scanTOML lists the items of a valid text in order, each before those inside it.
func scanTOML(text string) []tomlItem {
	var parser unstable.Parser
	parser.Reset([]byte(text))
	var items []tomlItem
	var table []string
	header := -1
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind != unstable.KeyValue {
			table, header = keyOf(node), len(items)
			at := int(node.Child().Raw.Offset)
			below := nextLine(text, at)
			items = append(items, tomlItem{path: table, start: lineStart(text, at), end: below, value: below, kind: node.Kind})
			continue
		}
		pair := scanPair(node, table, false)
		items = append(items, pair...)
		if header >= 0 {
			items[header].end = nextLine(text, pair[0].end)
		}
	}
	return items
}

func scanPair(node *unstable.Node, table []string, inline bool) []tomlItem {
	value, path := node.Value(), slices.Concat(table, keyOf(node))
	items := []tomlItem{{
		path: path, depth: len(table), start: int(node.Raw.Offset), end: int(node.Raw.Offset + node.Raw.Length),
		value: int(value.Raw.Offset), kind: value.Kind, inline: inline,
	}}
	if value.Kind == unstable.InlineTable {
		for children := value.Children(); children.Next(); {
			items = append(items, scanPair(children.Node(), path, true)...)
		}
	}
	return items
}

func keyOf(node *unstable.Node) (key []string) {
	for parts := node.Key(); parts.Next(); {
		key = append(key, string(parts.Node().Data))
	}
	return key
}

func hasPrefix(path, prefix []string) bool {
	return len(path) >= len(prefix) && slices.Equal(path[:len(prefix)], prefix)
}

func (tomlFormat) set(text string, keys []string, key, value string) string {
	path, ending := append(slices.Clip(keys), key), lineEnding(text)
	pair := func(depth int) string { return strings.Join(path[depth:], ".") + " = " + value }
	items := scanTOML(text)
	if i := slices.IndexFunc(items, func(item tomlItem) bool { return slices.Equal(item.path, path) }); i >= 0 {
		// The parser does not tell where an array starts, so the value is found after the equals sign.
		_, old, _ := strings.Cut(text[items[i].start:items[i].end], "=")
		return splice(text, items[i].end-len(strings.TrimLeft(old, " \t")), items[i].end, value)
	}
	// TOML lets a table be opened only once, so the key has to go wherever that was done.
	for _, item := range slices.Backward(items) {
		switch {
		case item.kind == unstable.InlineTable && hasPrefix(path, item.path):
			added := " " + pair(len(item.path))
			if !isBlank(text[item.value+1 : item.end-1]) {
				added += ","
			}
			return splice(text, item.value+1, item.value+1, added)
		case item.isHeader() && slices.Equal(item.path, keys):
			return insertLines(text, item.value, pair(len(keys)))
		case !item.isHeader() && !item.inline && item.depth < len(keys) && hasPrefix(item.path, keys):
			return insertLines(text, lineStart(text, item.start), pair(item.depth))
		}
	}
	table := "[" + strings.Join(keys, ".") + "]" + ending + pair(len(keys))
	if text != "" {
		table = ending + table
	}
	return insertLines(text, len(text), table)
}

// insertLines and cutLines add no final line ending to a text that had none.
func insertLines(text string, at int, lines string) string {
	if at > 0 && text[at-1] != '\n' {
		return text + lineEnding(text) + lines
	}
	return splice(text, at, at, lines+lineEnding(text))
}

func cutLines(text string, start, end int) string {
	if text[end-1] != '\n' {
		return strings.TrimSuffix(strings.TrimSuffix(text[:start], "\n"), "\r")
	}
	return splice(text, start, end, "")
}

func (tomlFormat) remove(text string, keys []string) string {
	for {
		items := scanTOML(text)
		i := slices.IndexFunc(items, func(item tomlItem) bool { return hasPrefix(item.path, keys) })
		if i < 0 {
			return text
		}
		text = removeItem(text, items[i])
	}
}

func removeItem(text string, item tomlItem) string {
	start, end := item.start, item.end
	switch {
	case item.inline:
		before, after := strings.TrimRight(text[:start], " \t"), strings.TrimLeft(text[end:], " \t")
		if rest, found := strings.CutPrefix(after, ","); found {
			return before + rest
		}
		return strings.TrimSuffix(before, ",") + text[end:]
	case !item.isHeader():
		return cutLines(text, lineStart(text, start), nextLine(text, end))
	}
	// The blank line above a table is removed too, unless the next table needs it.
	if above := lineStart(text, max(0, start-1)); isBlank(text[above:start]) && isBlank(text[end:nextLine(text, end)]) {
		start = above
	}
	return cutLines(text, start, end)
}
