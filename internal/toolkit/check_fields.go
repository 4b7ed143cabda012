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
	// tagPart matches one key:"value" of a struct tag.
	tagPart = regexp.MustCompile(`([^\s:"]+):("(?:[^"\\]|\\.)*")`)
	// usableJSONTag is a name, and the options that mean something to a schema.
	usableJSONTag = regexp.MustCompile(`^[\w.-]*(,omitempty|,omitzero)*$`)

	knownTags = []string{"json", "jsonschema", "default", "mistaken", "title"}
)

const limitAdvice = "For a limit, give the field a type with a Range, Choices or Length method, like models.Mileage"

// checkFields finds the fields and the tags of one struct that Go would pass over in silence.
func checkFields(t reflect.Type) error {
	for _, field := range reflect.VisibleFields(t) {
		if isHidden(field) && field.Tag != "" {
			return errHidden(field)
		}
		if err := checkTag(field); err != nil {
			return err
		}
	}
	// A field may stand in for an embedded one, but not for its neighbour.
	owners := map[string]string{}
	for name, field := range jsonFields(t) {
		place := fmt.Sprint(field.Index[:len(field.Index)-1], name)
		if other, taken := owners[place]; taken {
			return fmt.Errorf("has the name %s on both %s and %s, and would lose both. Rename one", name, other, field.Name)
		}
		owners[place] = field.Name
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
	if strings.Trim(tagPart.ReplaceAllString(string(field.Tag), ""), " ") != "" {
		return errMalformed(field)
	}
	var keys []string
	for _, part := range tagPart.FindAllStringSubmatch(string(field.Tag), -1) {
		key := part[1]
		value, err := strconv.Unquote(part[2])
		firstWord, _, _ := strings.Cut(value, " ")
		switch {
		case err != nil || slices.Contains(keys, key) || key == "json" && !usableJSONTag.MatchString(value):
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
