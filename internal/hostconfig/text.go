package hostconfig

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// quote writes a string in the form that JSON and TOML share.
func quote(value string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // A string always encodes.
	return strings.TrimSuffix(quoted.String(), "\n")
}

func splice(text string, start, end int, with string) string { return text[:start] + with + text[end:] }

// lineEnding returns the line ending of the first line.
func lineEnding(text string) string {
	if first, _, _ := strings.Cut(text, "\n"); strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}

func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

// nextLine is the offset after the line's ending, or the end of the text.
func nextLine(text string, offset int) int {
	if length := strings.IndexByte(text[offset:], '\n'); length >= 0 {
		return offset + length + 1
	}
	return len(text)
}

func isBlank(text string) bool { return strings.Trim(text, " \t\r\n") == "" }

func startsLine(text string, offset int) bool { return isBlank(text[lineStart(text, offset):offset]) }

// indentAt is the indentation of the line that holds offset.
func indentAt(text string, offset int) string {
	line := text[lineStart(text, offset):offset]
	return strings.TrimSuffix(line, strings.TrimLeft(line, " \t"))
}

// cut removes a span, and its lines too if nothing else is on them.
func cut(text string, start, end int) string {
	if next := nextLine(text, end); startsLine(text, start) && isBlank(text[end:next]) {
		start, end = lineStart(text, start), next
	}
	return splice(text, start, end, "")
}

// syntaxError does not pass on a parser's own message, which may quote a password. The column counts bytes.
func syntaxError(language, text string, line, column int) error {
	start := 0
	for range line - 1 {
		start = nextLine(text, start)
	}
	at := min(len(text), start+max(0, column-1))
	return fmt.Errorf("it is not valid %s at line %d, column %d (%s); fix it and try again",
		language, line, utf8.RuneCountInString(text[start:at])+1, likelyCause(text[at:]))
}

// likelyCause names the mistakes that come from pasting from a web page or a chat.
func likelyCause(rest string) string {
	switch first, _ := utf8.DecodeRuneInString(rest); {
	case first == '\r' && !strings.HasPrefix(rest, "\r\n"):
		return "a line ends in CR alone"
	case isBlank(rest):
		return "it ends too early"
	case strings.HasPrefix(rest, "```"):
		return "a Markdown fence"
	case unicode.In(first, unicode.Pi, unicode.Pf):
		return "a curly quote"
	case first > unicode.MaxASCII && unicode.In(first, unicode.Z, unicode.Cf):
		return fmt.Sprintf("the invisible character %U", first)
	}
	return "look for a missing comma or quote, a repeated name, or a backslash that is not doubled"
}
