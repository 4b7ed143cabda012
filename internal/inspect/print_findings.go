package inspect

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/words"
)

// maxHintPlaces keeps many hints from burying a few warnings.
const maxHintPlaces = 3

// WriteFindings is WriteText without the lists and their sizes.
func (r Report) WriteFindings(w io.Writer) error {
	var out strings.Builder
	r.writeFindings(&out)
	_, err := io.WriteString(w, printable(out.String()))
	return err
}

func (r Report) title() string {
	return strings.TrimSpace(r.Name+" "+r.Version) + ", protocol " + r.Protocol
}

// writeFindings says each problem and its fix once, the most serious first.
func (r Report) writeFindings(out io.Writer) {
	fmt.Fprintln(out, "Server", oneLine(r.title()))
	if r.Changes != nil {
		writeChanges(out, r.Changes)
	}
	if len(r.Findings) == 0 {
		fmt.Fprintln(out, "\nNo findings.")
		return
	}
	fmt.Fprintf(out, "\nFindings: %d (%s)\n", len(r.Findings), countBySeverity(r.Findings))
	rest := slices.SortedStableFunc(slices.Values(r.Findings), func(a, b Finding) int {
		return cmp.Or(
			a.Severity.rank()-b.Severity.rank(),
			ruleIndex(a.Rule)-ruleIndex(b.Rule),
			cmp.Compare(a.Problem, b.Problem),
		)
	})
	for len(rest) > 0 {
		group := lists.Filter(rest, func(f Finding) bool {
			return f.Problem == rest[0].Problem && f.Severity == rest[0].Severity
		})
		writeGroup(out, group)
		rest = rest[len(group):]
	}
}

func writeGroup(out io.Writer, group []Finding) {
	first := group[0]
	fmt.Fprintf(out, "\n%s [%s] %s\n  Fix: %s\n", first.Severity, first.Rule, first.Problem, first.Fix)
	for i, finding := range group {
		if first.Severity == Hint && i == maxHintPlaces {
			fmt.Fprintf(out, "  and %d more, which --json lists\n", len(group)-i)
			return
		}
		place := finding.Where
		if finding.Detail != "" {
			place += ": " + finding.Detail
		}
		fmt.Fprintln(out, "  -", oneLine(place))
	}
}

func countBySeverity(findings []Finding) string {
	return words.List(Severities(), func(severity Severity) string {
		found := lists.Filter(findings, func(f Finding) bool { return f.Severity == severity })
		return words.Count(len(found), string(severity))
	})
}

func writeChanges(out io.Writer, changes []Change) {
	if len(changes) == 0 {
		fmt.Fprintln(out, "\nNo changes.")
		return
	}
	fmt.Fprintf(out, "\nChanges: %d\n", len(changes))
	for _, change := range changes {
		label := "safe    "
		if change.Breaking {
			label = "breaking"
		}
		fmt.Fprintf(out, "  %s  %s\n", label, oneLine(change.Where+": "+change.What))
	}
}
