package inspect

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"qauto-mcp/internal/words"
)

var (
	readVerbs   = strings.Fields("get list read find search show describe")
	writeVerbs  = strings.Fields("add create insert update edit set write save move rename send upload")
	deleteVerbs = strings.Fields("delete remove drop destroy erase purge wipe clear")
	// undoVerbs are nouns as often as not, as in password_reset_status.
	undoVerbs   = strings.Fields("reset cancel")
	changeVerbs = slices.Concat(writeVerbs, deleteVerbs, undoVerbs)
	// computes marks a tool that adds to or removes from a value it is given, and so changes nothing.
	computes = pattern(`(?i)^(return|compute|calculate)s?\b|` +
		`\b(sum|numbers|integers|(to|from|in) (a|the) (given )?(date|text|string))\b`)
)

// checkHints compares a tool's hints with each other, and with the verb in its name.
func (r reviewer) checkHints(tool gjson.Result) {
	readOnly, destructive := tool.Get("annotations.readOnlyHint").Type, tool.Get("annotations.destructiveHint").Type
	if readOnly == gjson.True && destructive == gjson.True {
		r.add("hints-conflict", place{})
	}
	name, description := words.OfName(tool.Get("name").Str), tool.Get("description").Str
	verb := verbOf(name, description)
	// A tool named only "add" is the calculator of every tutorial.
	if slices.Equal(name, []string{"add"}) || (verb == "add" || verb == "remove") && computes().MatchString(description) {
		return
	}
	onlyReads := slices.Contains(readVerbs, verb) && len(without(name, changeVerbs)) == len(name)
	switch {
	case slices.Contains(changeVerbs, verb) && readOnly == gjson.True:
		r.addDetail("hint-contradicts-name", place{}, "readOnlyHint is true")
	case slices.Contains(deleteVerbs, verb) && destructive == gjson.False:
		r.addDetail("hint-contradicts-name", place{}, "destructiveHint is false")
	case onlyReads && readOnly != gjson.True && destructive == gjson.True:
		r.addDetail("hint-contradicts-name", place{}, "destructiveHint is true")
	}
}

// verbOf returns the first word of a name that is a known verb. It may follow a prefix, as in garage_delete_car.
// A later word may be a noun, as in check_for_update, so it counts only if the description begins with a change too.
func verbOf(name []string, description string) string {
	said := keyWords(description)
	saysChange := len(said) > 0 && slices.Contains(changeVerbs, said[0])
	for i, word := range name {
		isKnown := slices.Contains(readVerbs, word) || slices.Contains(changeVerbs, word)
		if isKnown && (i == 0 || i == 1 && !slices.Contains(undoVerbs, word) || saysChange) {
			return word
		}
	}
	return ""
}
