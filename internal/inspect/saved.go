package inspect

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// eventFraming is what Streamable HTTP puts around each message, and so what curl saves with it.
var eventFraming = pattern(`(?m)^(?:data:|(?:event|id|retry):.*|:.*)`)

// ReadReport reads and reviews what WriteJSON wrote, or a server's answers: with or without their JSON-RPC envelopes,
// one or several. A bare tool, or an array of tools, will do too.
func ReadReport(from io.Reader) (Report, error) {
	text, err := readText(from)
	if err != nil {
		return Report{}, err
	}
	values, err := splitValues(eventFraming().ReplaceAll(text, nil))
	if err != nil {
		return Report{}, printableError{err}
	}
	saved := savedAnswers{lists: map[string][]gjson.Result{}, complete: map[string]bool{}}
	for _, value := range values {
		saved.add(value)
	}
	switch {
	case len(saved.complete) == 0 && saved.refusal != "":
		return Report{}, printableError{fmt.Errorf("it holds an error in place of a list: %s", quote(saved.refusal))}
	case len(saved.complete) == 0:
		return Report{}, errors.New("it holds no list; save the result of tools/list, or inspect --json without --findings")
	}
	report := newReport(saved.details, saved.lists)
	for _, kind := range report.kinds() {
		kind.list.Incomplete = !saved.complete[kind.key]
	}
	report.Findings = review(report)
	return report, nil
}

// readText follows a byte order mark, because Windows PowerShell saves a command's output as UTF-16.
func readText(from io.Reader) ([]byte, error) {
	text, err := io.ReadAll(transform.NewReader(from, unicode.BOMOverride(transform.Nop)))
	if err == nil && (!utf8.Valid(text) || bytes.Contains(text, []byte{0})) {
		return nil, errors.New("it is not in UTF-8; save it again in that encoding")
	}
	return text, err
}

// splitValues returns the JSON values that follow one another in a text, without the white space between tokens.
func splitValues(text []byte) ([]gjson.Result, error) {
	var values []gjson.Result
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		var value json.RawMessage
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) {
			return values, nil
		}
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line := 1 + bytes.Count(text[:min(int(syntax.Offset), len(text))], []byte("\n"))
			return nil, fmt.Errorf("line %d is not JSON: %w", line, err)
		}
		if err != nil {
			return nil, errors.New("its JSON is cut short")
		}
		values = append(values, gjson.GetBytes(value, "@ugly"))
	}
}

// savedAnswers gathers what a file says of a server.
type savedAnswers struct {
	details serverDetails
	// lists and complete go by the key of a list. complete has only the lists that the file holds.
	lists    map[string][]gjson.Result
	complete map[string]bool
	refusal  string
}

func (s *savedAnswers) add(value gjson.Result) {
	switch {
	case value.IsArray() && has(value, "#(inputSchema)"):
		s.lists["tools"], s.complete["tools"] = append(s.lists["tools"], value.Array()...), true
	case value.IsArray():
		for _, element := range elements(value) {
			s.add(element)
		}
	case has(value, "result"):
		s.add(value.Get("result"))
	case has(value, "error"):
		s.refusal = maskKeys(value.Get("error.message").Str)
	case has(value, "tools.entries"):
		s.addReport(value)
	case has(value, "capabilities"):
		s.details = detailsOf(value)
		s.addLists(value)
	case has(value, "inputSchema"):
		// A tool on its own may be one of many.
		s.lists["tools"], s.complete["tools"] = append(s.lists["tools"], value), false
	default:
		s.addLists(value)
	}
}

func (s *savedAnswers) addLists(result gjson.Result) {
	for _, kind := range new(Report).kinds() {
		if list := result.Get(kind.key); list.IsArray() {
			s.lists[kind.key] = append(s.lists[kind.key], list.Array()...)
			s.complete[kind.key] = !hasText(result, "nextCursor")
		}
	}
}

func (s *savedAnswers) addReport(report gjson.Result) {
	s.details = serverDetails{
		protocol: report.Get("protocolVersion").Str, info: report, instructions: report.Get("instructions.text"),
	}
	for _, kind := range new(Report).kinds() {
		list := report.Get(kind.key)
		s.lists[kind.key] = list.Get("entries.#.definition").Array()
		s.complete[kind.key] = list.Exists() && !list.Get("incomplete").Bool()
	}
}
