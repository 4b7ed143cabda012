package toolkit

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
)

// Check finds the mistakes in the declarations that would otherwise pass in silence, or end in a panic.
// It looks at all of them, whatever the mode offers, and has one sentence for each that says what to change.
func (k *Kit) Check() error {
	var mistakes []error
	declared, structs := map[string]bool{}, seenStructs{}
	report := func(what string, err error) {
		if declared[what] {
			err = errors.New("is declared twice, and one would replace the other. Rename one")
		}
		declared[what] = true
		if err != nil {
			mistakes = append(mistakes, fmt.Errorf("the %s %w", what, err))
		}
	}
	for _, tool := range k.Tools {
		report("tool "+tool.Name, tool.check(structs))
	}
	for _, resource := range k.Resources {
		report("resource "+resource.URI, resource.check())
	}
	for _, prompt := range k.Prompts {
		report("prompt "+prompt.Name, prompt.check(structs))
	}
	return errors.Join(mistakes...)
}

var (
	usableName = regexp.MustCompile(`^[\w-]+$`)
	usableURI  = regexp.MustCompile(`^\w+://[^{}\s]+(\{\w+\})?$`)
	// tagPart matches one key:"value" of a struct tag.
	tagPart = regexp.MustCompile(`([^\s:"]+):"(?:[^"\\]|\\.)*"`)

	knownTags = []string{"json", "jsonschema", "default", "mistaken", "title"}
)

func (t Tool) check(structs seenStructs) error {
	if err := checkNameAndToolset(t.Name, t.Toolset); err != nil {
		return err
	}
	if t.Effect == 0 {
		return errors.New("has no Effect. Give it one, such as toolkit.Reads")
	}
	if err := checkArguments(t.in, structs); err != nil {
		return err
	}
	if short := t.WithoutLogbook.in; short != nil {
		own := maps.Collect(jsonFields(t.in))
		for name := range jsonFields(short) {
			if _, found := own[name]; !found {
				return fmt.Errorf("would lose the argument %s of its short form. Add it to %s", name, t.in.Name())
			}
		}
	}
	return structs.checkTags(t.out)
}

func (p Prompt) check(structs seenStructs) error {
	if err := checkNameAndToolset(p.Name, p.Toolset); err != nil {
		return err
	}
	return checkArguments(p.in, structs)
}

func (r Resource) check() error {
	if !usableURI.MatchString(r.URI) {
		return errors.New("needs a URI such as qauto://cars/brands/{brand_id}, with at most one variable, at its end")
	}
	return nil
}

func checkNameAndToolset(name string, toolset models.Toolset) error {
	if !usableName.MatchString(name) {
		return errors.New("needs a Name of Latin letters, digits, _ and -. Hosts refuse any other")
	}
	if !slices.Contains(toolset.Choices(), string(toolset)) {
		return errors.New("needs a Toolset that MCP_TOOLSETS knows, such as models.CarTools")
	}
	return nil
}

func checkArguments(args reflect.Type, structs seenStructs) error {
	if args.Kind() != reflect.Struct {
		return fmt.Errorf("takes a %s. Make its arguments the fields of a struct", args)
	}
	for name, field := range jsonFields(args) {
		// Hosts send nested objects wrongly, or refuse their schemas.
		switch valueType(field.Type).Kind() {
		case reflect.Struct, reflect.Map, reflect.Interface:
			const format = "has the argument %s of type %s. Make it a flag, a number, a text or a list of those"
			return fmt.Errorf(format, name, field.Type)
		}
		if value, found := field.Tag.Lookup("default"); found {
			if json.Unmarshal([]byte(value), reflect.New(field.Type).Interface()) != nil {
				const format = `has a default for %s that is not JSON of its type. Write default:"20" or default:"\"km\""`
				return fmt.Errorf(format, name)
			}
		}
	}
	return structs.checkTags(args)
}

// seenStructs has the structs that the check has entered. One is false while its fields are being looked at.
type seenStructs map[reflect.Type]bool

// checkTags looks at the fields of a type at every depth. Many tools share a struct, and it is read only once.
func (seen seenStructs) checkTags(t reflect.Type) error {
	switch done, entered := seen[t]; {
	case t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map:
		return seen.checkTags(t.Elem())
	case t.Kind() != reflect.Struct || done:
		return nil
	case entered:
		return fmt.Errorf("has the struct %s inside itself, which gives no schema. Use ids instead", t.Name())
	}
	seen[t] = false
	defer func() { seen[t] = true }()
	for name, field := range jsonFields(t) {
		for _, part := range tagPart.FindAllStringSubmatch(string(field.Tag), -1) {
			if !slices.Contains(knownTags, part[1]) {
				const format = "has the tag %s on %s, which would be ignored. The tags are %s. %s"
				return fmt.Errorf(format, part[1], name, strings.Join(knownTags, ", "), limitAdvice)
			}
		}
		if firstWord, _, _ := strings.Cut(field.Tag.Get("jsonschema"), " "); strings.Contains(firstWord, "=") {
			const format = "has %s in the jsonschema tag of %s, which is only a description. %s"
			return fmt.Errorf(format, firstWord, name, limitAdvice)
		}
		if err := seen.checkTags(field.Type); err != nil {
			return err
		}
	}
	return nil
}

const limitAdvice = "For a limit, give the field a type with a Range, Choices or Length method, like models.Mileage"
