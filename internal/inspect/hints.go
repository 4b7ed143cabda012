package inspect

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

var (
	readVerbs   = strings.Fields("get list read find search show describe")
	writeVerbs  = strings.Fields("add create insert update edit set write save move rename send upload")
	deleteVerbs = strings.Fields("delete remove drop destroy erase purge wipe clear")
	// arithmetic marks the tool of every first server, which adds numbers and changes nothing.
	arithmetic = regexp.MustCompile(`(?i)\b(sum|numbers|integers)\b`)
)

// checkHints compares a tool's hints with each other, and with the verb in its name.
func (r *reviewer) checkHints(where string, tool gjson.Result) {
	readOnly, destructive := tool.Get("annotations.readOnlyHint").Type, tool.Get("annotations.destructiveHint").Type
	if readOnly == gjson.True && destructive == gjson.True {
		r.add("hints-conflict", where)
	}
	name := words(tool.Get("name").Str)
	verb := verbOf(name)
	if verb == "add" && arithmetic.MatchString(tool.Get("description").Str) {
		return
	}
	changeVerbs := slices.Concat(writeVerbs, deleteVerbs)
	onlyReads := slices.Contains(readVerbs, verb) && len(without(name, changeVerbs)) == len(name)
	switch {
	case slices.Contains(changeVerbs, verb) && readOnly == gjson.True:
		r.addDetail("hint-contradicts-name", where, "readOnlyHint is true")
	case slices.Contains(deleteVerbs, verb) && destructive == gjson.False:
		r.addDetail("hint-contradicts-name", where, "destructiveHint is false")
	case onlyReads && readOnly != gjson.True && destructive == gjson.True:
		r.addDetail("hint-contradicts-name", where, "destructiveHint is true")
	}
}

// verbOf returns the first word of a name that is a known verb. It may follow a prefix, as in garage_delete_car.
func verbOf(name []string) string {
	for _, word := range name[:min(2, len(name))] {
		if slices.Contains(slices.Concat(readVerbs, writeVerbs, deleteVerbs), word) {
			return word
		}
	}
	return ""
}
