package toolkit

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// usableJSONTag is a name, and the options that mean something to a schema.
	usableJSONTag = regexp.MustCompile(`^[\w.-]*(,omitempty|,omitzero)*$`)

	knownTags = []string{"json", "jsonschema", "default", "mistaken", "title"}
)

const limitAdvice = "For a limit, give the field a type with a Range, Choices or Length method, like models.Mileage"

// checkFields finds the fields and the tags of one struct that Go would pass over in silence.
// It leaves out those of embedded structs. A field may stand in for one of them, but not for its neighbour.
func checkFields(t reflect.Type) error {
	owners := map[string]string{}
	for field := range t.Fields() {
		if isHidden(field) && field.Tag != "" {
			return errHidden(field)
		}
		if err := checkTag(field); err != nil {
			return err
		}
		name, isSent := jsonName(field)
		if other, taken := owners[name]; taken && isSent {
			return fmt.Errorf("has the name %s on both %s and %s, and would lose both. Rename one", name, other, field.Name)
		} else if isSent {
			owners[name] = field.Name
		}
	}
	return nil
}

func isHidden(field reflect.StructField) bool {
	return !field.IsExported() && !field.Anonymous && field.Tag.Get("json") != "-"
}

func errHidden(field reflect.StructField) error {
	return fmt.Errorf("has the field %s, which would be ignored. Start its name with a capital letter", field.Name)
}

func errMalformed(field reflect.StructField) error {
	return fmt.Errorf(`has a malformed tag on %s. Write it as json:"name,omitempty" jsonschema:"Text.", `+
		`with each key once, no space after a colon or in json's value, and any backslash doubled`, field.Name)
}

func checkTag(field reflect.StructField) error {
	var keys []string
	for rest := strings.TrimSpace(string(field.Tag)); rest != ""; {
		key, after, _ := strings.Cut(rest, ":")
		quoted, err := strconv.QuotedPrefix(after)
		value, _ := strconv.Unquote(quoted) // what QuotedPrefix finds can be unquoted
		rest = strings.TrimLeft(after[len(quoted):], " ")
		firstWord, _, _ := strings.Cut(value, " ")
		switch {
		case err != nil || quoted[0] != '"' || strings.ContainsAny(key, ` "`),
			slices.Contains(keys, key),
			key == "json" && !usableJSONTag.MatchString(value):
			return errMalformed(field)
		case !slices.Contains(knownTags, key):
			const format = "has the tag %s on %s, which would be ignored. The tags are %s. %s"
			return fmt.Errorf(format, key, field.Name, strings.Join(knownTags, ", "), limitAdvice)
		case key == "jsonschema" && strings.Contains(firstWord, "="):
			const format = "has %s in the jsonschema tag of %s, which is only a description. %s"
			return fmt.Errorf(format, firstWord, field.Name, limitAdvice)
		}
		keys = append(keys, key)
	}
	return nil
}
