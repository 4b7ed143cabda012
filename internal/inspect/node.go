package inspect

import (
	"iter"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// node is a JSON value of any shape, with its members in the order sent.
// Asking for what is not there gives the zero node, so a rule needs no type checks of its own.
type node struct{ value hujson.ValueTrimmed }

// parse reads text that is already known to be JSON.
func parse(text []byte) node {
	value, err := hujson.Parse(text)
	if err != nil {
		return node{}
	}
	return node{value.Value}
}

func (n node) is(kinds ...hujson.Kind) bool {
	return n.value != nil && slices.Contains(kinds, n.value.Kind())
}

// present reports whether there is a value other than null.
func (n node) present() bool  { return n.value != nil && !n.isNull() }
func (n node) isNull() bool   { return n.is('n') }
func (n node) isObject() bool { return n.is('{') }
func (n node) isArray() bool  { return n.is('[') }
func (n node) isString() bool { return n.is('"') }
func (n node) isBool() bool   { return n.is('t', 'f') }

func (n node) members() iter.Seq2[string, node] {
	return func(yield func(string, node) bool) {
		object, ok := n.value.(*hujson.Object)
		if !ok {
			return
		}
		for _, member := range object.Members {
			if !yield(node{member.Name.Value}.text(), node{member.Value.Value}) {
				return
			}
		}
	}
}

func (n node) elements() []node {
	array, ok := n.value.(*hujson.Array)
	if !ok {
		return nil
	}
	elements := make([]node, len(array.Elements))
	for i, element := range array.Elements {
		elements[i] = node{element.Value}
	}
	return elements
}

// get returns a member. If two have the same name it returns the last, as hosts do.
func (n node) get(name string) (found node) {
	for key, value := range n.members() {
		if key == name {
			found = value
		}
	}
	return found
}

// has reports whether any of these members is present.
func (n node) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return n.get(name).present() })
}

// hasText reports whether a member is a string that is not blank.
func (n node) hasText(name string) bool { return strings.TrimSpace(n.get(name).text()) != "" }

func (n node) text() string {
	if !n.isString() {
		return ""
	}
	return n.value.(hujson.Literal).String()
}

func (n node) json() string { return hujson.Value{Value: n.value}.String() }
