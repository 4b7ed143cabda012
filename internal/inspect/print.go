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
func (r Report) WriteJSON(w io.Writer) error {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(r); err != nil {
		return err
	}
	_, err := io.WriteString(w, printable(out.String()))
	return err
}

// WriteText writes the report for a person: what the server sent, then its sizes, then the findings.
func (r Report) WriteText(w io.Writer) error {
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n", oneLine(fmt.Sprintf("Server %s, protocol %s", strings.TrimSpace(r.Name+" "+r.Version), r.Protocol)))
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
	r.writeFindings(&out)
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

// writeFindings says each problem and its fix once, with all the places that have it.
func (r Report) writeFindings(out io.Writer) {
	if len(r.Findings) == 0 {
		fmt.Fprintln(out, "\nNo findings.")
		return
	}
	fmt.Fprintf(out, "\nFindings: %d\n", len(r.Findings))
	var distinct []Finding
	places := map[string][]string{}
	for _, finding := range r.Findings {
		if places[finding.Problem] == nil {
			distinct = append(distinct, finding)
		}
		places[finding.Problem] = append(places[finding.Problem], oneLine(finding.Where))
	}
	for _, first := range distinct {
		fmt.Fprintf(out, "\n[%s] %s\n  Fix: %s\n  - %s\n", first.Rule, first.Problem, first.Fix, strings.Join(places[first.Problem], "\n  - "))
	}
}

// indented and oneLine stop a server's text from looking like a line of the report.
func indented(text, indent string) string {
	return strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n"+indent)
}

func oneLine(text string) string { return strings.ReplaceAll(text, "\n", `\n`) }

// printable escapes, as JSON does, each character that could control a terminal or hide text from its reader.
func printable(text string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if r == '\n' || r == '\t' || unicode.IsGraphic(r) {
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
