package inspect

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/words"
)

const (
	// alikeShare is how many of their words two descriptions must share to be alike.
	alikeShare = 0.8
	// maxQuoted is how many characters of a server's text a message shows.
	maxQuoted = 60
)

// placeholder matches what an author meant to replace. "Todo items of a car" does not match.
var placeholder = pattern(`(?i)` + strings.Join([]string{
	// The whole text is one such word, or only punctuation.
	`^[\pP\pS\s]*(todo|tbd|fixme|wip|xxx+|n/a|none|test|foo|placeholder|` +
		`(a|my) tool|desc|(no |tool )?description)?[\pP\pS\s]*$`,
	// The text, or a later sentence, begins with a note to the author.
	`^\W*(todo|tbd|fixme)(:| -| add| write| describe| fill)`,
	`(^\W*|\.\s+)(?-i:TODO|TBD|FIXME)\W+(add|write|describe|fill|implement|explain|document)\b`,
	// The text is left from a template.
	`^\W*lorem ipsum( dolor|\W*$)`,
	`description (goes )?here\W*$`,
}, "|"))

var fillerWords = strings.Fields("a an the this that it of for to all tool function prompt resource")

func isPlaceholder(text string) bool {
	return strings.TrimSpace(text) != "" && placeholder().MatchString(text)
}

func repeatsName(description, name string) bool {
	said := keyWords(description)
	return len(said) > 0 && !isPlaceholder(description) && len(without(said, keyWords(name))) == 0
}

// checkAlike reports each tool that is described like an earlier one. Their first lines must be alike too,
// because generated descriptions often share a long ending.
func (r reviewer) checkAlike(tools []Entry) {
	whole, firstLine := make([][]string, len(tools)), make([][]string, len(tools))
	for i, tool := range tools {
		description := strings.TrimSpace(gjson.GetBytes(tool.Definition, "description").Str)
		if isPlaceholder(description) {
			continue // reported already
		}
		line, _, _ := strings.Cut(description, "\n")
		whole[i], firstLine[i] = keyWords(description), keyWords(line)
		for j, earlier := range tools[:i] {
			names := tool.Name + " " + earlier.Name
			if areAlike(firstLine[i], firstLine[j], names) && areAlike(whole[i], whole[j], names) {
				r.about("tool", tool.label(i)).addDetail("same-description", place{}, "like "+earlier.label(j))
				break
			}
		}
	}
}

// areAlike compares two lists of words. One word is enough to tell two tools apart if a name has it too,
// as in move_up and move_down. So is their order, as in "miles to km" and "km to miles".
func areAlike(a, b []string, names string) bool {
	shared := len(a) - len(without(a, b))
	if shared == 0 || float64(shared) < alikeShare*float64(max(len(a), len(b))) {
		return false
	}
	different := append(without(a, b), without(b, a)...)
	inSameOrder := slices.Equal(without(a, different), without(b, different))
	return inSameOrder && len(without(different, keyWords(names))) == len(different)
}

// keyWords returns the words that carry meaning, once each and without a final s: "Adds a car" has those of add_car.
func keyWords(text string) []string {
	var found []string
	for _, word := range without(words.OfName(text), fillerWords) {
		if stem := strings.TrimSuffix(word, "s"); !slices.Contains(found, stem) {
			found = append(found, stem)
		}
	}
	return found
}

func without(all, unwanted []string) []string {
	return lists.Filter(all, func(word string) bool { return !slices.Contains(unwanted, word) })
}

func quote(text string) string {
	return strconv.Quote(words.Shorten(strings.TrimSpace(text), maxQuoted))
}
