package inspect

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"qauto-mcp/internal/words"
)

// place is where a value stands in an entry. The zero place is the entry itself.
type place struct {
	// path is for people: inputSchema.properties.car.anyOf[0].
	path string
	// pointer is for the schema library, and starts at the schema's root: /properties/car/anyOf/0.
	pointer string
}

var (
	escapePointer   = strings.NewReplacer("~", "~0", "/", "~1")
	unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")
)

func (p place) member(name string) place {
	return place{words.Join(".", p.path, name), p.pointer + "/" + url.PathEscape(escapePointer.Replace(name))}
}

func (p place) element(index int) place {
	return place{fmt.Sprintf("%s[%d]", p.path, index), fmt.Sprintf("%s/%d", p.pointer, index)}
}

// follow goes down from value, which stands at p, by names and indexes.
func (p place) follow(value gjson.Result, steps []string) (place, gjson.Result) {
	for _, step := range steps {
		if index, err := strconv.Atoi(step); err == nil && value.IsArray() {
			p = p.element(index)
		} else {
			p = p.member(step)
		}
		value = value.Get(gjson.Escape(step))
	}
	return p, value
}

// lookUp returns the part of root that a $ref points to, or nothing.
func lookUp(root gjson.Result, ref string) gjson.Result {
	if ref == "#" {
		return root
	}
	if unescaped, err := url.PathUnescape(ref); err == nil {
		ref = unescaped
	}
	pointer, local := strings.CutPrefix(ref, "#/")
	if !local {
		return gjson.Result{}
	}
	for name := range strings.SplitSeq(pointer, "/") {
		root = root.Get(gjson.Escape(unescapePointer.Replace(name)))
	}
	return root
}

// eachText visits every string in a value, and the name of every member.
func eachText(at place, value gjson.Result, visit func(at place, text string)) {
	if value.Type == gjson.String {
		visit(at, value.Str)
	}
	for name, member := range members(value) {
		visit(at.member(name), name)
		eachText(at.member(name), member, visit)
	}
	for i, element := range elements(value) {
		eachText(at.element(i), element, visit)
	}
}
