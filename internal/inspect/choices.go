package inspect

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"qauto-mcp/internal/words"
)

// A choice is one word, or a few in quotes. A remark in brackets may follow it.
const (
	quoteMarks   = "'\"`«»“”"
	remark       = `(?: \([^()]*\))?`
	quotedChoice = `[` + quoteMarks + `][\pL\pN_ ./+-]{1,30}[` + quoteMarks + `]` + remark
	anyChoice    = `(?:` + quotedChoice + `|[\pL\pN][\pL\pN_+-]*` + remark + `)`
	orWord       = `,? (?:or|або|чи|или|oder|ou|lub) `
	nextChoice   = `(?:` + orWord + `|, ?| ?[|/] ?|\s+[-*] )`
	endOfChoices = `\s*(?:[.;)\]\n]|$)`
)

var (
	// closedList says that there are no other values: "One of: petrol, diesel".
	closedList = pattern(`(?i)(?:^|\PL)(?:one of(?: the following| these)?(?: values)?|` +
		`(?:allowed|valid|possible|accepted|permitted|supported|available) (?:values|options|choices)(?: are)?|` +
		`(?:allowed|values|options|choices):|од(?:не|ин|на|но) (?:з|із|из)|варіанти:|варианты:|` +
		`(?:допустим|можлив|дозволен|возможн)\pL+ значен\pL+):?\s*[\[(*-]?\s*` +
		`(` + anyChoice + `(?:(?:,? (?:and|і|та|и) |` + nextChoice + `)` + anyChoice + `)+)` + endOfChoices)
	// markedList is set off by quotes, bars or a colon: "'asc' or 'desc'", "asc|desc", "Fuel: petrol, diesel or gas".
	markedList = pattern(strings.Join([]string{
		`(` + quotedChoice + `(?:, ` + quotedChoice + `)*` + orWord + quotedChoice + `)`,
		`(` + quotedChoice + ` (?:for|=|-) [^.;]*?[,;.](?: or)? ` + quotedChoice + `) (?:for|=|-) `,
		`(` + anyChoice + `(?: ?\| ?` + anyChoice + `)+)` + endOfChoices,
		`(?i:: |\(|\b(?:must|can|should) be )(` + anyChoice + `(?:` + nextChoice + anyChoice + `){2,})` + endOfChoices,
	}, "|"))
	// plainList counts only for a field of the sort that has few values: "Units, km or miles".
	plainList = pattern(`(?i)(?:^|[:(,—] ?|\b(?:either|be|in) )` +
		`(` + anyChoice + `(?:` + nextChoice + anyChoice + `)+)` + endOfChoices)
	remarks = pattern(`\([^()]*\)`)
	// openList marks values that are only examples, or that are joined into one text.
	openList = pattern(`(?i)e\.g|\betc\b|such as|example|\blike\b|\bother\b|\bany\b|separated|\.\.\.|…|` +
		`наприклад|напр\.|например|тощо|інш|через кому`)
)

var (
	fewValued = strings.Fields("type kind mode format unit units order direction sort status state level priority " +
		"category fuel currency method role action operation")
	// kindsOfValue show a list to be of ways to give a value, as in "The car: id or plate".
	kindsOfValue = strings.Fields("id ids uuid name username slug url uri path email number string text title " +
		"absolute relative file key null empty omitted default optional required true yyyy назва номер")
)

// checkChoices reports an argument that takes any value, though its description lists a few.
func (r schemaReviewer) checkChoices(at place, name string, schema gjson.Result) {
	own := schema.Get("description").Str
	text := words.Join("\n", own, r.docs.texts[name])
	if r.isOutput || !takesAnyValue(schema) {
		return
	}
	if list := choicesIn(closedList(), own); list != "" && !openList().MatchString(list) {
		r.addDetail("choices-in-prose", at, quote(list))
		return
	}
	if openList().MatchString(text) {
		return
	}
	patterns := []*regexp.Regexp{closedList(), markedList()}
	if said := words.OfName(name); len(without(said, fewValued)) < len(said) {
		patterns = append(patterns, plainList())
	}
	for _, pattern := range patterns {
		if list := choicesIn(pattern, text); list != "" {
			r.softened(Hint).addDetail("choices-in-prose", at, quote(list))
			return
		}
	}
}

func choicesIn(pattern *regexp.Regexp, text string) string {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		list := strings.Join(match[1:], "")
		said := words.OfName(remarks().ReplaceAllString(list, ""))
		isQuoted := strings.ContainsAny(list, quoteMarks) && !slices.Contains(said, "true")
		if isQuoted || len(without(said, kindsOfValue)) == len(said) {
			return list
		}
	}
	return ""
}

// takesAnyValue reports whether a schema is of a text or a number, or a list of them, with nothing to narrow it.
func takesAnyValue(schema gjson.Result) bool {
	if has(schema, "enum", "const", "pattern", "format", "maximum", "$ref") {
		return false
	}
	if items := schema.Get("items"); items.IsObject() {
		return takesAnyValue(items)
	}
	if branches := branchesOf(schema); len(branches) > 0 {
		return !slices.ContainsFunc(branches, func(b gjson.Result) bool { return !hasType(b, "null") && !takesAnyValue(b) })
	}
	return hasType(schema, "string") || hasType(schema, "integer")
}
