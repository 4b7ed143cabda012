package secret

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// MaskFields masks the value of each field with a secret's name, in JSON, a form, a query or XML.
// A parser would not do: a bug report needs the rest byte for byte, and testers send broken bodies.
func MaskFields(text string) string {
	var masked strings.Builder
	done := 0
	for _, value := range valuesIn(text) {
		masked.WriteString(text[done:value.start] + value.mask)
		done = value.end
	}
	return masked.String() + text[done:]
}

// FieldValues returns what MaskFields would mask.
func FieldValues(text string) (values []string) {
	for _, value := range valuesIn(text) {
		values = append(values, text[value.start:value.end])
	}
	return values
}

// span is the place of a secret value, and what to put there.
type span struct {
	start, end int
	mask       string
}

const fieldName = `(?:[\pL\pN_.%\[\]-]|\\u[[:xdigit:]]{4})+`

// beforeValue matches a field up to its value. The one group that matches is its name.
// It is compiled when first used, because \pL makes that slow, and most runs never need it.
var beforeValue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?P<json>` + fieldName + `(?: ` + fieldName + `)?)"\s*:\s*` +
		`|(?:["'{,]|(?m:^))[ \t]*(?P<loose>` + fieldName + `)\\?["']?\s*:\s*` +
		`|\sname="(?P<part>` + fieldName + `)"\r?\n\r?\n` +
		`|(?:^|[?&;\s"])(?P<form>` + fieldName + `)=` +
		`|<(?P<xml>` + fieldName + `)>`)
})

// In each of these the first group that matches is the value.
var (
	// A quote ends a text only where the field can end, since a password may hold one that nobody escaped.
	quotedValue = regexp.MustCompile(`(?s)^(?:"((?:[^\\]|\\.?)*?)(?:"\s*[,}\]]|"\s+"|"\s*$|$)` +
		`|'(.*?)(?:'\s*[,}\]\n]|'\s*$|$)|\\"(.*?)(?:\\"\s*[,}\]]|$))`)
	bareValue = regexp.MustCompile(`^([^,}\]"\r\n]*[^,}\]"\s])`)
	formValue = regexp.MustCompile(`^([^&]*)`)
	// Inside a sentence or a JSON text, a value must end before they do.
	innerValue = regexp.MustCompile(`^(?:\\?"([^"\\<\s,}\]][^"\\]*)|((?:[^&;"<\\\n]|\\.)*))`)
	xmlValue   = regexp.MustCompile(`(?s)^(.*?)(?:</|$)`)
	lineValue  = regexp.MustCompile(`^([^\r\n]*)`)

	startsAsForm = regexp.MustCompile(`^[^\s{\["'<]*=`)
	// jsonToken matches a bracket, or a text or a bare word with the colon that makes it a key.
	jsonToken = regexp.MustCompile(`(?s)[{}\[\]]|(?:"((?:[^"\\]|\\.)*)"?|([^\s{}\[\],:"]+))(\s*:)?`)
)

func valuesIn(text string) (values []span) {
	isForm, done := startsAsForm.MatchString(text), 0
	for _, match := range beforeValue().FindAllStringSubmatchIndex(text, -1) {
		group, start := firstGroup(match), match[1]
		if start <= done || !IsName(unescaped(text[match[2*group]:match[2*group+1]])) {
			continue
		}
		for _, value := range valuesAt(text[start:], beforeValue().SubexpNames()[group], isForm) {
			// An empty field, a null or a flag stays as it is, since that may be what a test is about.
			if value.start < value.end {
				values = append(values, span{start + value.start, start + value.end, value.mask})
				done = start + value.end
			}
		}
	}
	return values
}

// valuesAt reads the value that rest begins with, in one of beforeValue's syntaxes.
func valuesAt(rest, syntax string, isForm bool) []span {
	switch {
	case syntax == "form" && isForm:
		return matched(formValue, rest, Mask)
	case syntax == "form":
		return matched(innerValue, rest, Mask)
	case syntax == "xml":
		return matched(xmlValue, rest, Mask)
	case syntax == "part":
		return matched(lineValue, rest, Mask)
	case strings.HasPrefix(rest, "{") || strings.HasPrefix(rest, "["):
		return nestedValues(rest)
	case quotedValue.MatchString(rest):
		return matched(quotedValue, rest, Mask)
	case isKeyword(bareValue.FindString(rest)):
		return nil
	case syntax == "json":
		return matched(bareValue, rest, strconv.Quote(Mask)) // in quotes, so that JSON stays JSON
	}
	return matched(bareValue, rest, Mask)
}

// nestedValues returns every value in the object or list that text begins with. Its shape and its keys stay.
func nestedValues(text string) (values []span) {
	for depth, at := 0, 0; at == 0 || depth > 0; {
		match := jsonToken.FindStringSubmatchIndex(text[at:])
		if match == nil {
			break
		}
		switch token, isKey := text[at+match[0]:at+match[1]], match[6] >= 0; {
		case token == "{" || token == "[":
			depth++
		case token == "}" || token == "]":
			depth--
		case isKey || isKeyword(token):
		case match[2] >= 0:
			values = append(values, span{at + match[2], at + match[3], Mask})
		default:
			values = append(values, span{at + match[4], at + match[5], strconv.Quote(Mask)})
		}
		at += match[1]
	}
	return values
}

func matched(value *regexp.Regexp, text, mask string) []span {
	match := value.FindStringSubmatchIndex(text)
	if match == nil {
		return nil
	}
	group := firstGroup(match)
	return []span{{match[2*group], match[2*group+1], mask}}
}

func firstGroup(match []int) int {
	group := 1
	for match[2*group] < 0 {
		group++
	}
	return group
}

func isKeyword(word string) bool { return word == "null" || word == "true" || word == "false" }

// unescaped reads a name as a server would, so that "passw\u006frd" and "passw%6Frd" are found.
func unescaped(name string) string {
	if plain, err := strconv.Unquote(`"` + name + `"`); err == nil {
		name = plain
	}
	if plain, err := url.QueryUnescape(name); err == nil {
		name = plain
	}
	return name
}
