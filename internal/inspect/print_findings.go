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

// maxPlaces keeps one rule's repeats from pushing the other findings off the screen.
var maxPlaces = map[Severity]int{Error: 10, Warning: 5, Hint: 3}

// maxNames is how many entries one line names.
const maxNames = 4

// WriteFindings is WriteText without the lists and their sizes.
func (r Report) WriteFindings(w io.Writer) error {
	var out strings.Builder
	r.writeFindings(&out)
	_, err := io.WriteString(w, printable(out.String()))
	return err
}

func (r Report) title() string {
	if r.Protocol == "" {
		return "as saved in a file"
	}
	return strings.TrimSpace(r.Name+" "+r.Version) + ", protocol " + r.Protocol
}

// writeFindings says each problem and its fix once, the most serious first.
func (r Report) writeFindings(out io.Writer) {
	fmt.Fprintln(out, "Server", oneLine(r.title()))
	if missing := lists.Filter(r.kinds(), func(k kind) bool { return k.list.Incomplete }); len(missing) > 0 {
		fmt.Fprintf(
			out,
			"Not in the file, or only in part: %s.\n",
			words.List(missing, func(k kind) string { return k.noun + "s" }),
		)
	}
	if r.Changes != nil {
		writeChanges(out, r.Changes)
	}
	if len(r.Findings) == 0 {
		fmt.Fprintln(out, "\nNo findings.")
		return
	}
	fmt.Fprintf(out, "\nFindings: %d (%s)\n", len(r.Findings), countBySeverity(r.Findings))
	sorted := slices.SortedStableFunc(slices.Values(r.Findings), func(a, b Finding) int {
		return cmp.Or(a.Severity.rank()-b.Severity.rank(), ruleIndex(a.Rule)-ruleIndex(b.Rule))
	})
	for _, group := range groupBy(sorted, func(f Finding) [2]string { return [2]string{string(f.Severity), f.Rule} }) {
		r.writeGroup(out, group)
	}
}

// writeGroup gives one line to a place that several entries share.
func (r Report) writeGroup(out io.Writer, group []Finding) {
	first := group[0]
	fmt.Fprintf(out, "\n%s [%s] %s\n  Fix: %s\n", first.Severity, first.Rule, first.Problem, first.Fix)
	left := len(group)
	for i, same := range groupBy(group, func(f Finding) [3]string { return [3]string{f.noun, f.path, f.Detail} }) {
		if i == maxPlaces[first.Severity] && !r.AllPlaces {
			fmt.Fprintf(out, "  and %d more, which --all shows\n", left)
			return
		}
		left -= len(same)
		shown, more := same, ""
		if len(same) > maxNames && !r.AllPlaces {
			shown, more = same[:maxNames], fmt.Sprintf("and %d more", len(same)-maxNames)
		}
		entries := words.Join(" ", same[0].noun, words.List(shown, func(f Finding) string { return f.name }), more)
		fmt.Fprintln(out, "  -", oneLine(words.Join(": ", entries, same[0].path, same[0].Detail)))
	}
}

// groupBy keeps the order in which each key first comes.
func groupBy[K comparable](findings []Finding, keyOf func(Finding) K) [][]Finding {
	var groups [][]Finding
	indexes := map[K]int{}
	for _, finding := range findings {
		key := keyOf(finding)
		if _, ok := indexes[key]; !ok {
			indexes[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[indexes[key]] = append(groups[indexes[key]], finding)
	}
	return groups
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
