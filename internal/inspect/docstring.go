package inspect

import (
	"slices"
	"strings"
)

// docstring is what a description says of single arguments, as a Python docstring does under "Args:".
type docstring struct {
	// texts holds what is said after each name that begins a line.
	texts map[string]string
	// listed holds the names that are plainly given as arguments.
	listed []string
}

const argumentName = "[*`]*" + `([\pL_][\pL\pN_.\[\]-]*)` + "[*`?]*"

var (
	argumentsHeading = pattern(`(?i)^[#*\s]*(?:(?:keyword )?arg(?:ument)?s|param(?:eter)?s|` +
		`аргумент[иы]|параметр[иы])\**(?::\**\s*(.*)|\s*$)`)
	otherHeading = pattern(`^#|^\**(?:\p{Lu}[\pL ]*:\**$|(?:(?:Return|Yield|Raise|Example|Note|Error)s?|` +
		`Usage|Warning|Important|IMPORTANT|NOTE|Повертає|Приклад|Примітка|Возвращает|Пример)\**(?::|$))`)
	// argumentLine is Google's or NumPy's form, or an item of a list: "mileage (int): In km." or "- mileage - In km."
	argumentLine = pattern(`^(?:[-*•]\s+)?` + argumentName + `(?:\s*\([^)]*\))?(?:\s*:|\s+[-–—]+)(?:\s+(.*))?$`)
	// taggedLine is Sphinx's or JSDoc's form: ":param int mileage: In km." or "@param {number} mileage In km."
	taggedLine = pattern(`^(?::param (?:[^:]* )?|@param (?:\{[^}]*\} )?\[?)([\w.]+)[\]:\s-]*(.*)`)
	// headingInLine is a heading that follows a sentence on its line.
	headingInLine = pattern(`\. ((?:Args|Arguments|Parameters|Returns|Raises):)`)
	// nextInLine is where a further argument begins, if they all follow the heading on its line.
	nextInLine = pattern(`[,;.]\s+([a-z]\w*(?: \([^)]*\))?: )`)
)

// notSent are parameters of a function that FastMCP leaves out of the schema.
var notSent = strings.Fields("self cls ctx context args kwargs None none")

func readDocstring(description string) docstring {
	reader := docstringReader{docstring: docstring{texts: map[string]string{}}}
	for line := range strings.Lines(headingInLine().ReplaceAllString(description, ".\n$1")) {
		// NumPy underlines its headings.
		if text := strings.TrimSpace(line); strings.Trim(text, "-") != "" {
			reader.readLine(text, strings.Index(line, text))
		}
	}
	return reader.docstring
}

type docstringReader struct {
	docstring
	// While inList, the arguments stand at listIndent, which is -1 before the first.
	inList     bool
	listIndent int
	// A line that is deeper than lastIndent goes on with the text of last.
	last       string
	lastIndent int
}

func (r *docstringReader) readLine(text string, indent int) {
	tagged, argument := taggedLine().FindStringSubmatch(text), argumentLine().FindStringSubmatch(text)
	heading := argumentsHeading().FindStringSubmatch(text)
	// An argument may itself be called "params".
	isArgument := r.inList && argument != nil && argument[1] == strings.ToLower(argument[1])
	switch {
	case tagged != nil:
		r.last, r.lastIndent = r.add(tagged, true), indent
	case heading != nil && !isArgument:
		r.inList, r.listIndent, r.last = heading[1] == "", -1, ""
		for item := range strings.SplitSeq(nextInLine().ReplaceAllString(heading[1], "\n$1"), "\n") {
			r.add(argumentLine().FindStringSubmatch(item), true)
		}
	case r.last != "" && indent > r.lastIndent:
		r.texts[r.last] = strings.TrimSpace(r.texts[r.last] + " " + text)
		r.add(argument, false)
	default:
		if r.listIndent < 0 {
			r.listIndent = indent
		}
		r.inList = r.inList && indent == r.listIndent && !otherHeading().MatchString(text) && (argument != nil || indent > 0)
		r.last, r.lastIndent = r.add(argument, r.inList), indent
	}
}

// add takes a match of a name and its text, or nil. It returns the name, which is the last part of "cars[].mileage".
func (d *docstring) add(match []string, isListed bool) string {
	if match == nil {
		return ""
	}
	name := strings.TrimSuffix(match[1][strings.LastIndex(match[1], ".")+1:], "[]")
	if d.texts[name] == "" {
		d.texts[name] = match[2]
	}
	if isListed && name != "" && !slices.Contains(notSent, name) {
		d.listed = append(d.listed, name)
	}
	return name
}

// addUndescribed reports a field without a description of its own. The model still reads one in the docstring.
func (r reviewer) addUndescribed(at place, name string, docs docstring) {
	if text := docs.texts[name]; text != "" && !isPlaceholder(text) {
		r.add("described-in-text", at)
		return
	}
	r.add("no-field-description", at)
}

func (r reviewer) checkListedArguments(docs docstring, arguments *field) {
	for _, name := range docs.listed {
		if !arguments.contains(name) {
			r.addDetail("unknown-argument", place{}, name)
		}
	}
}

// contains reports whether a field of this name is in f, at any depth.
func (f *field) contains(name string) bool {
	for childName, child := range f.children {
		if childName == name || strings.HasSuffix(childName, "."+name) || child.contains(name) {
			return true
		}
	}
	return false
}
