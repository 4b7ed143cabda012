package inspect

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"qauto-mcp/internal/words"
)

// offeredNames is what a server's texts may rightly name.
type offeredNames struct {
	// defined holds each whole string of the lists, and so the name of every entry, field and value.
	defined map[string]bool
	// verbs and nouns are the words that a tool's name may begin and end with.
	verbs, nouns             []string
	hasHyphens, hasCamelCase bool
	// hasDispatcher says that a tool runs others by name, which need not be listed.
	hasDispatcher bool
	resources     []resourceAddress
	// A saved file may hold only some of the lists. What it leaves out cannot be called missing.
	knowsTools, knowsPrompts, knowsResources bool
}

func namesOf(report Report) *offeredNames {
	names := &offeredNames{
		defined:        map[string]bool{report.Name: true},
		verbs:          slices.Concat(readVerbs, writeVerbs, deleteVerbs, otherVerbs),
		resources:      addressesOf(report),
		knowsTools:     !report.Tools.Incomplete,
		knowsPrompts:   !report.Prompts.Incomplete,
		knowsResources: !report.Resources.Incomplete && !report.Templates.Incomplete,
	}
	for _, kind := range report.kinds() {
		for _, entry := range kind.list.Entries {
			eachText(place{}, gjson.ParseBytes(entry.Definition), func(_ place, text string) { names.defined[text] = true })
		}
	}
	for _, tool := range report.Tools.Entries {
		if parts := words.OfName(tool.Name); len(parts) > 1 {
			names.verbs = append(names.verbs, parts[0])
			names.nouns = append(names.nouns, keyWords(parts[len(parts)-1])...)
		}
		names.hasDispatcher = names.hasDispatcher || dispatcher().MatchString(tool.Name)
		names.hasHyphens = names.hasHyphens || strings.Contains(tool.Name, "-")
		names.hasCamelCase = names.hasCamelCase || tool.Name != strings.ToLower(tool.Name)
	}
	return names
}

var (
	otherVerbs = strings.Fields("fetch lookup analyze cancel")
	// fieldEndings end the name of a field or a mode that begins like a tool's, as update_time and read_only do.
	fieldEndings = strings.Fields("time date at id ids count only type mode name path url key size by write case")
	// signInNames are the one-word tools that a text most often sends the model to.
	signInNames = strings.Fields("signin signup login authenticate")
	// plainWords may follow "call" in a sentence.
	plainWords = strings.Fields("this that it me them these both once again one tool tools function always")
)

var (
	// identifier is a word in lower case, snake_case, kebab-case or camelCase that is not part of a path or of code.
	identifier = pattern(`(?:^|[\s(\[,;*—，。：、（\p{Han}\p{Hiragana}])([` + quoteMarks + `]?)` +
		`([a-z][a-zA-Z0-9]*(?:[_-][a-zA-Z0-9]+)*)[` + quoteMarks + `]?`)
	inCode    = pattern(`^(?:[\p{Latin}_=/<]|[.:]\w| = )`)
	codeBlock = pattern("(?s)```.*?```")

	// These match the words just before and just after a name.
	callBefore = pattern(`(?i)(?:^|\PL)(?:call|invoke|виклич\pL*|виклик\pL*|вызов\pL*|вызыва\pL*|вызвать|` +
		`інструмент\pL*|инструмент\pL*|werkzeug|outil|appele[zr]|herramienta|llama a|narzędzi\pL+|wywołaj|` +
		`rufe(?: zuerst)?)\s+(?:the\s+)?$|[调調]用\s*$`)
	toolBefore   = pattern(`(?i)(?:\btool|[іи]нструмент\pL*|werkzeug|outil|herramienta|narzędzi\pL+)\s+$`)
	givenBefore  = pattern(`(?i)(?:(?:returned|given|listed) by|повертає|возвращает)\s+$`)
	adviceBefore = pattern(`(?i)(?:\b(?:use|run|usa|utili[sz](?:a|e|ez)|verwende|(?:be)?nutze|użyj)|` +
		`(?:використ|скорист|запуст|использ)\pL+)\s+$`)
	cyrillicBefore = pattern(`\p{Cyrillic}\s+$`)
	useBefore      = pattern(
		`(?i)\b(?:calling|use|using|run|see|try|prefer|with|from|via|tool|requires|needs|` +
			`unlike|(?:returned|given|listed) by|after|before|then|of|or)\s+(?:the\s+)?$`,
	)
	useAfter       = pattern(`^(?:\(\)| (?:first|instead|returns|gives|lists)\b)`)
	toolAfter      = pattern(`^ tool\b`)
	promptBefore   = pattern(`(?i)(?:\bprompt(?: named| called)?|промпт\pL*|підказ[кц]\pL+):?\s+$`)
	promptAfter    = pattern(`^ prompt\b`)
	resourceBefore = pattern(`(?i)(?:\b(?:read|see) (?:the )?resource|ресурс\pL*)\s+$`)
	resourceAfter  = pattern(`^ resource\b`)
	readBefore     = pattern(`(?i)\b(?:read|see) (?:the )?$`)
	exampleBefore  = pattern(`(?i)(?:e\.g\.?|such as|example|\blike\b|one of|наприклад|например)[^.;)\n]*$`)

	// These say that the name is of something else.
	otherBefore = pattern(`(?i)(?:^|\PL)(?:field|parameter|argument|option|flag|column|key|value|status|` +
		`пол[еяію]|полем|(?:параметр|аргумент|ключ|значен|статус|режим|стовп|колонк)\pL*|feld|champ|campo|pole)s?:?\s+$`)
	otherAfter = pattern(`^ (?:command|request|action|event|method|endpoint|API|field|parameter|argument|` +
		`option|mode|flag|permission|scope|column)s?\b`)

	// aboutCode marks a text whose names may be the functions of a language or a library.
	aboutCode = pattern(`(?i)sql|\b(?:python|pandas|numpy|javascript|typescript|lua|bash|shell|jq|` +
		`librar(?:y|ies)|modules?|sandbox|scripts?|expressions?|formulas?)\b|бібліотек|библиотек|скрипт`)
	// A system prompt is the host's, and never one of a server's.
	systemPromptBefore = pattern(`(?i)(?:\bsystem prompt|системн\pL+ промпт\pL*):?\s+$`)
	dispatcher         = pattern(`(?i)(?:execute|call|invoke|run).*tool`)
	foreignLetter      = pattern(`[^\PL\x00-\x7F]`)
	twoWords           = pattern(`(?:^| )\pL+ +\pL+(?:[ .]|$)`)
	english            = pattern(
		`(?i)\b(?:the|and|of|to|is|for|with|by|from|this|that|or|are|it|if|use|returns?)\b`,
	)
)

// reach is how many bytes around a name are read to learn what it names.
const reach = 60

// mention is a word of a text that may be a name, with the text around it.
type mention struct {
	before, name, after string
	// quote is the mark that the name stands in, if any.
	quote string
	// isAboutCode says that the whole text, or its tool's name, speaks of a programming language.
	isAboutCode bool
}

func mentionAt(text string, start, end int, name string) mention {
	return mention{before: text[max(0, start-reach):start], name: name, after: text[end:min(len(text), end+reach)]}
}

// isForeign reports whether the name stands in a sentence of another language than English.
func (m mention) isForeign() bool {
	around := m.before + " " + m.after
	return foreignLetter().MatchString(around) || twoWords().MatchString(around) && !english().MatchString(around)
}

// checkMentions reports the names that a text gives as tools, prompts or resources, and that the server does not have.
func (r reviewer) checkMentions(at place, text string) {
	text = codeBlock().ReplaceAllString(text, "")
	reported, isAboutCode := map[string]bool{}, aboutCode().MatchString(text+" "+strings.Join(words.OfName(r.name), " "))
	for _, span := range identifier().FindAllStringSubmatchIndex(text, -1) {
		m := mentionAt(text, span[2], span[1], text[span[4]:span[5]])
		m.quote, m.isAboutCode = text[span[2]:span[3]], isAboutCode
		if strings.Contains(m.name, "_") {
			m.name, _, _ = strings.Cut(m.name, "-") // "get_cars-style"
		}
		if r.offered.defined[m.name] || reported[m.name] || inCode().MatchString(m.after) {
			continue
		}
		switch rule := r.offered.ruleFor(m); {
		case rule == "":
			continue
		case r.offered.hasDispatcher, rule == "unknown-tool" && !r.offered.isSurelyTool(m):
			r.softened(Hint).addDetail(rule, at, m.name)
		default:
			r.addDetail(rule, at, m.name)
		}
		reported[m.name] = true
	}
}

// ruleFor returns the rule that a mention of an undefined name breaks, or "".
func (n *offeredNames) ruleFor(m mention) string {
	isName := n.looksLikeName(m)
	rule, isKnown := "", false
	switch {
	case systemPromptBefore().MatchString(m.before):
	case isName && (promptBefore().MatchString(m.before) || promptAfter().MatchString(m.after)):
		rule, isKnown = "unknown-prompt", n.knowsPrompts
	case isName && (resourceBefore().MatchString(m.before) ||
		readBefore().MatchString(m.before) && resourceAfter().MatchString(m.after)):
		rule, isKnown = "unknown-resource", n.knowsResources
	case isName && n.isToolName(m), !isName && isOneWordTool(m):
		rule, isKnown = "unknown-tool", n.knowsTools
	}
	if !isKnown {
		return ""
	}
	return rule
}

// looksLikeName tells a name from a word of the sentence.
func (n *offeredNames) looksLikeName(m mention) bool {
	if m.quote != "`" && strings.Contains(m.name, "-") {
		// Plain English has hyphens too: "a follow-up prompt".
		return n.hasHyphens && (m.quote != "" || n.beginsLikeTool(m.name))
	}
	return m.quote == "`" || strings.Contains(m.name, "_") || m.name != strings.ToLower(m.name)
}

// isToolName is strict, because a text also names fields, settings and other people's functions.
func (n *offeredNames) isToolName(m mention) bool {
	if callBefore().MatchString(m.before) || toolAfter().MatchString(m.after) {
		return true
	}
	if otherBefore().MatchString(m.before) {
		return false
	}
	parts := words.OfName(m.name)
	last := parts[len(parts)-1]
	isAdvised := adviceBefore().MatchString(m.before) && (strings.HasPrefix(m.after, " first") || m.isForeign())
	if isAdvised && len(parts) > 1 && !slices.Contains(fieldEndings, last) {
		return true
	}
	if !n.beginsLikeTool(m.name) || exampleBefore().MatchString(m.before) || otherAfter().MatchString(m.after) {
		return false
	}
	isCamelCase := !strings.ContainsAny(m.name, "_-")
	switch {
	case isCamelCase && !n.hasCamelCase && m.quote != "`":
		return false // Most likely a programming language's own function: "compared with getTime()".
	case slices.Contains(fieldEndings, last):
		return slices.Contains([]string{"get", "list"}, parts[0]) && useBefore().MatchString(m.before)
	case useBefore().MatchString(m.before) || adviceBefore().MatchString(m.before) || useAfter().MatchString(m.after):
		return true
	}
	// In any other language the name alone must tell.
	return n.endsLikeTool(m.name) && (m.quote == "" || m.quote == "`") || m.isForeign()
}

// isSurelyTool tells a warning from a hint. A false warning is worse than a miss, so it takes two signs.
func (n *offeredNames) isSurelyTool(m mention) bool {
	isTold := callBefore().MatchString(m.before) || adviceBefore().MatchString(m.before) ||
		givenBefore().MatchString(m.before)
	switch {
	case toolBefore().MatchString(m.before) || toolAfter().MatchString(m.after):
		return true
	case strings.HasPrefix(m.after, " from "): // "read_csv from pandas"
		return false
	case n.beginsLikeTool(m.name) && n.endsLikeTool(m.name):
		return isTold || !m.isAboutCode
	case m.isAboutCode:
		return false
	}
	isFirst := strings.HasPrefix(m.after, " first") || slices.Contains(signInNames, m.name)
	return isTold && (isFirst || n.beginsLikeTool(m.name) || n.endsLikeTool(m.name))
}

func (n *offeredNames) endsLikeTool(name string) bool {
	parts := words.OfName(name)
	return len(parts) > 1 && len(without(keyWords(parts[len(parts)-1]), n.nouns)) == 0
}

func (n *offeredNames) beginsLikeTool(name string) bool {
	parts := words.OfName(name)
	return len(parts) > 1 && slices.Contains(n.verbs, parts[0])
}

// isOneWordTool finds "Call login first", and a Latin word after "call" in another script.
func isOneWordTool(m mention) bool {
	standsOut := m.quote != "" || strings.HasPrefix(m.after, " first") || strings.HasPrefix(m.after, "()") ||
		cyrillicBefore().MatchString(m.before)
	if !standsOut || slices.Contains(plainWords, m.name) {
		return false
	}
	return callBefore().MatchString(m.before) ||
		slices.Contains(signInNames, m.name) && adviceBefore().MatchString(m.before)
}
