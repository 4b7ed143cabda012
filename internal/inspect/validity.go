package inspect

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tidwall/gjson"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"qauto-mcp/internal/words"
)

const (
	// schemaURL is only the name by which the library knows a schema.
	schemaURL = "mcp://tool/schema"
	// matchTimeout ends a pattern that backtracks without end.
	matchTimeout = 100 * time.Millisecond
	// maxReason is how many characters of the library's message a finding shows.
	maxReason = 160
)

// validator asks the JSON Schema library about one schema. The SDK's library is not used here, because it does not
// check a schema against its draft.
type validator struct {
	compiler *jsonschema.Compiler
	// err is why the schema is invalid.
	err error
}

func newValidator(schema gjson.Result) *validator {
	v := &validator{compiler: jsonschema.NewCompiler()}
	// Without a loader, a server's $ref cannot make us read a file or fetch a page.
	v.compiler.UseLoader(jsonschema.SchemeURLLoader{})
	v.compiler.UseRegexpEngine(compilePattern)
	var document any
	if v.err = json.Unmarshal([]byte(schema.Raw), &document); v.err != nil {
		return v
	}
	if v.err = v.compiler.AddResource(schemaURL, document); v.err != nil {
		return v
	}
	_, v.err = v.compiler.Compile(schemaURL)
	return v
}

// part compiles the schema that stands at a place, or returns nil.
// If the whole is invalid the part is tried alone, so that one fault does not hide the others.
func (v *validator) part(at place, schema gjson.Result) *jsonschema.Schema {
	if v.err != nil {
		v, at = newValidator(schema), place{}
	}
	compiled, _ := v.compiler.Compile(schemaURL + "#" + at.pointer) // Other rules report why it fails.
	return compiled
}

// checkValidity reports each place where a schema breaks its draft of JSON Schema.
func (r schemaReviewer) checkValidity(at place) {
	err := r.validator.err
	if invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		err = invalid.Err
	}
	broken, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		// checkRef reports a $ref that leads nowhere, with its place.
		if err != nil && (hasNamedParts(r.root) || !hasDanglingRef(r.root)) {
			r.addDetail("invalid-schema", at, words.Shorten(strings.ReplaceAll(err.Error(), schemaURL, ""), maxReason))
		}
		return
	}
	reasons, english := map[place]string{}, message.NewPrinter(language.English)
	for _, cause := range causesOf(broken) {
		at, value := at.follow(r.root, cause.InstanceLocation)
		reason := cause.ErrorKind.LocalizedString(english)
		if !value.IsObject() && !strings.Contains(reason, "'"+value.String()+"'") {
			reason = fmt.Sprintf("%s (%s)", words.Shorten(value.Raw, maxQuoted), reason)
		}
		reasons[at] = cmp.Or(reasons[at], reason)
	}
	byPath := func(a, b place) int { return strings.Compare(a.path, b.path) }
	for _, at := range slices.SortedFunc(maps.Keys(reasons), byPath) {
		r.addDetail("invalid-schema", at, words.Shorten(reasons[at], maxReason))
	}
}

// causesOf returns the errors at the ends of a tree. Where a draft allows several forms, as for "items", the value
// fails them all, and the form that got deepest is the one that the author meant.
func causesOf(err *jsonschema.ValidationError) []*jsonschema.ValidationError {
	if len(err.Causes) == 0 {
		return []*jsonschema.ValidationError{err}
	}
	isUnion := slices.Equal(err.ErrorKind.KeywordPath(), []string{"anyOf"})
	var causes []*jsonschema.ValidationError
	for _, cause := range err.Causes {
		found := causesOf(cause)
		switch {
		case !isUnion:
			causes = append(causes, found...)
		case causes == nil || len(found[0].InstanceLocation) > len(causes[0].InstanceLocation):
			causes = found
		}
	}
	return causes
}

// hasNamedParts reports whether a $ref may go by a name, which only the library can follow.
func hasNamedParts(root gjson.Result) bool {
	return strings.Contains(root.Raw, `"$id":`) || strings.Contains(root.Raw, `"$anchor":`)
}

func hasDanglingRef(root gjson.Result) (found bool) {
	eachText(place{}, root, func(at place, text string) {
		found = found || strings.HasSuffix(at.path, "$ref") && text != "$ref" && !lookUp(root, text).Exists()
	})
	return found
}

// compilePattern takes a pattern in the syntax of Go, JavaScript or Python, since a server checks it in its own.
func compilePattern(pattern string) (jsonschema.Regexp, error) {
	if compiled, err := regexp.Compile(pattern); err == nil {
		return compiled, nil
	}
	compiled, err := regexp2.Compile(pattern, regexp2.ECMAScript|regexp2.Unicode)
	if err != nil {
		compiled, err = regexp2.Compile(pattern, regexp2.RE2)
	}
	if err != nil {
		return nil, err
	}
	compiled.MatchTimeout = matchTimeout
	return backtrackingPattern{compiled}, nil
}

type backtrackingPattern struct{ *regexp2.Regexp }

// MatchString gives a text the benefit of the doubt if the time runs out.
func (p backtrackingPattern) MatchString(text string) bool {
	matched, err := p.Regexp.MatchString(text)
	return matched || err != nil
}
