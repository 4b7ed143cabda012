package inspect

import (
	"regexp"
	"slices"
	"strings"

	"qauto-mcp/internal/words"
)

// mention matches a name of several words, with the words around it that may show it to be a tool's.
var mention = regexp.MustCompile(wordBefore + quotedName + wordAfter)

const (
	wordBefore = `(?:\b((?i:call|calling|invoke|use|using|run|see|try|prefer|with|from|via|` +
		`(?:returned|given|listed) by|after|before|then|of|or))\s+(?:the\s+)?)?`
	quotedName = anyQuote + `\b([a-z][a-z0-9]*(?:[_\-A-Z][a-z0-9]+)+)\b` + anyQuote
	wordAfter  = `(\(\)| tool\b| first\b| instead\b)?`
	anyQuote   = "[`'\"]?"
)

// offeredNames is what a server's texts may rightly name.
type offeredNames struct {
	// definitions is the JSON of every list. A name that is a whole string in it is an entry's, a field's or a value's.
	definitions string
	// verbs are the words that a tool's name may begin with.
	verbs      []string
	hasHyphens bool
}

func namesOf(report Report) offeredNames {
	names := offeredNames{verbs: slices.Concat(readVerbs, writeVerbs, deleteVerbs)}
	var definitions strings.Builder
	for _, kind := range report.kinds() {
		for _, entry := range kind.list.Entries {
			definitions.Write(entry.Definition)
		}
	}
	names.definitions = definitions.String()
	for _, tool := range report.Tools.Entries {
		if parts := words.OfName(tool.Name); len(parts) > 1 {
			names.verbs = append(names.verbs, parts[0])
		}
		names.hasHyphens = names.hasHyphens || strings.Contains(tool.Name, "-")
	}
	return names
}

// unknownToolsIn returns the names that a text gives as tools, and that the server does not have.
func (n offeredNames) unknownToolsIn(text string) []string {
	var unknown []string
	for _, match := range mention.FindAllStringSubmatch(text, -1) {
		before, name, after := strings.ToLower(match[1]), match[2], match[3]
		isDefined := strings.Contains(n.definitions, `"`+name+`"`)
		if n.isToolName(before, name, after) && !isDefined && !slices.Contains(unknown, name) {
			unknown = append(unknown, name)
		}
	}
	return unknown
}

// isToolName is strict, because a text also names fields, settings and other people's functions.
func (n offeredNames) isToolName(before, name, after string) bool {
	startsWithVerb := slices.Contains(n.verbs, words.OfName(name)[0]) && !strings.HasSuffix(name, "only")
	if strings.Contains(name, "-") {
		// Plain English has hyphens too: "a built-in tool".
		return n.hasHyphens && startsWithVerb && before+after != ""
	}
	if after == "()" && !strings.Contains(name, "_") {
		// Most likely a programming language's own function: "compared with getTime()".
		return before == "call"
	}
	return before == "call" || after == " tool" || startsWithVerb && before+after != ""
}
