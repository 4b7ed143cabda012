package toolkit

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"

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
	for _, field := range reflect.VisibleFields(args) {
		if isHidden(field) { // with a tag or without, no call could fill it
			return errHidden(field)
		}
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
	if err := checkFields(t); err != nil {
		return err
	}
	for field := range t.Fields() {
		if _, isSent := jsonName(field); !isSent && !field.Anonymous {
			continue
		}
		if err := seen.checkTags(field.Type); err != nil {
			return err
		}
	}
	return nil
}
