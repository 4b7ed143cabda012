package inspect

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"
	"unicode/utf16"

	"github.com/tidwall/gjson"
)

// WriteJSON writes the report for a program.
func (r Report) WriteJSON(w io.Writer) error { return writeJSON(w, r) }

// WriteFindingsJSON is WriteJSON without the lists.
func (r Report) WriteFindingsJSON(w io.Writer) error {
	return writeJSON(w, struct {
		Findings []Finding `json:"findings"`
		Changes  []Change  `json:"changes,omitzero"`
	}{r.Findings, r.Changes})
}

func writeJSON(w io.Writer, value any) error {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(w, printable(out.String()))
	return err
}

// WriteText writes the report for a person: the findings, then what the server sent, then its sizes.
func (r Report) WriteText(w io.Writer) error {
	var out strings.Builder
	r.writeFindings(&out)
	if r.Instructions.Text != "" {
		fmt.Fprintf(&out, "\ninstructions (%s)\n  %s\n", r.Instructions.summary(), indented(r.Instructions.Text, "  "))
	}
	for _, kind := range r.kinds() {
		for i, entry := range kind.list.Entries {
			fmt.Fprintf(&out, "\n%s %s (%s)\n", kind.noun, oneLine(entry.label(i)), entry.summary())
			writeEntry(&out, gjson.ParseBytes(entry.Definition))
		}
	}
	r.writeSizes(&out)
	// A long listing scrolls the findings off the screen.
	if len(r.Findings) > 0 {
		fmt.Fprintf(&out, "\nAt the top: %s. --findings shows only those.\n", countBySeverity(r.Findings))
	}
	_, err := io.WriteString(w, printable(out.String()))
	return err
}

func (s Size) summary() string { return fmt.Sprintf("%d bytes, about %d tokens", s.Bytes, s.Tokens) }

func writeEntry(out io.Writer, entry gjson.Result) {
	if !entry.IsObject() {
		fmt.Fprintf(out, "  %s\n", entry.Raw)
	}
	for key, value := range members(entry) {
		if key != "name" || value.Type != gjson.String {
			writeMember(out, "  ", key, value)
		}
	}
}

// writeMember gives each field of a schema a line of its own, and leaves nothing out.
func writeMember(out io.Writer, indent, key string, value gjson.Result) {
	label, deeper := indent+oneLine(key)+":", indent+"  "
	switch {
	case value.Type == gjson.String:
		fmt.Fprintln(out, label, indented(value.Str, deeper))
	case key == "arguments" && len(elements(value)) > 0:
		fmt.Fprintln(out, label)
		for _, argument := range elements(value) {
			fmt.Fprintln(out, deeper+argument.Raw)
		}
	case holdsFields(key, value):
		fmt.Fprintln(out, label)
		for name, member := range members(value) {
			writeMember(out, deeper, name, member)
		}
	default:
		fmt.Fprintln(out, label, value.Raw)
	}
}

func holdsFields(key string, value gjson.Result) bool {
	for name, member := range members(value) {
		if key == "properties" || holdsFields(name, member) {
			return true
		}
	}
	return false
}

func (r Report) writeSizes(out io.Writer) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	row := func(name string, count, bytes, tokens any) {
		fmt.Fprintf(table, "%-18s\t%v\t%v\t%v\t\n", name, count, bytes, tokens)
	}
	fmt.Fprintf(out, "\nSizes, as compact JSON at about %d bytes a token\n", bytesPerToken)
	row("", "count", "bytes", "tokens")
	row("instructions", "", r.Instructions.Bytes, r.Instructions.Tokens)
	for _, kind := range r.kinds() {
		row(kind.noun+"s", len(kind.list.Entries), kind.list.Bytes, kind.list.Tokens)
	}
	row("total", "", r.Total.Bytes, r.Total.Tokens)
	_ = table.Flush() // out is in memory.
}

// indented and oneLine stop a server's text from looking like a line of the report.
func indented(text, indent string) string {
	return strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n"+indent)
}

func oneLine(text string) string { return strings.ReplaceAll(text, "\n", `\n`) }

// emojiStyle is invisible, but is part of many emoji.
const emojiStyle = '\uFE0F'

// printable escapes, as JSON does, each character that could control a terminal or hide text from its reader.
func printable(text string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if r == '\n' || r == '\t' || r == emojiStyle || unicode.IsGraphic(r) && !isInvisible(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}

// printableError is an error that may quote a server.
type printableError struct{ error }

func (e printableError) Error() string { return printable(e.error.Error()) }
func (e printableError) Unwrap() error { return e.error }
