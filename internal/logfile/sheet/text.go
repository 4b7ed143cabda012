package sheet

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\ufeff"

// textSheet offers each separator. Counting them would not work, because the names of columns can hold commas.
func textSheet(name string, content []byte, given encoding.Encoding) Sheet {
	text, codePage := decode(content, given)
	return Sheet{Name: name, isText: true, doubts: &Doubts{CodePage: codePage}, Splits: []Rows{
		delimited(text, '\t'), delimited(text, ';'), splitWholeLines(delimited(text, ',')), delimited(text, '|'),
	}}
}

// decode detects the encoding if none is given.
func decode(content []byte, used encoding.Encoding) (text, codePage string) {
	if used == nil {
		used, codePage = detect(content)
	}
	// These decoders do not fail: they replace what they cannot read.
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(used.NewDecoder()), content)
	return tidy(strings.ToValidUTF8(string(decoded), "\ufffd")), codePage
}

// inWindows has the code pages that a short log fits by chance, and the ones that spreadsheets really save it in.
var inWindows = map[string]string{
	"macintosh": "windows-1252", "x-mac-cyrillic": "windows-1251", "KOI8-R": "windows-1251",
}

// detect returns the encoding of a text, and its name if it is a code page.
func detect(content []byte) (used encoding.Encoding, codePage string) {
	charset := chardet.Detect(content).Charset
	used, err := htmlindex.Get(cmp.Or(inWindows[charset], charset))
	switch {
	case err == nil && strings.HasPrefix(charset, "UTF"):
		return used, ""
	case err != nil || utf8.Valid(content): // chardet takes UTF-8 with one accent for a code page
		return unicode.UTF8, ""
	}
	codePage, _ = htmlindex.Name(used) // what htmlindex gives has a name
	return used, codePage
}

// tidy gives a text LF line ends, and takes out the marks that programs leave in it.
func tidy(text string) string {
	// "\r\r\n" is what a program on Windows leaves when it translates line ends twice.
	for _, end := range []string{"\r\r\n", "\r\n", "\r"} {
		text = strings.ReplaceAll(text, end, "\n")
	}
	text = strings.TrimRight(strings.ReplaceAll(text, byteOrderMark, ""), "\x00\x1a")
	if strings.HasPrefix(strings.TrimSpace(text), "#") {
		return escapedCharacter.ReplaceAllStringFunc(text, unescape) // Drivvo's website writes А as %u0410
	}
	return text
}

var escapedCharacter = regexp.MustCompile(`%u[[:xdigit:]]{4}`)

// unescape returns the character whose code follows %u.
func unescape(escaped string) string {
	code, _ := strconv.ParseUint(escaped[len("%u"):], 16, 16) // the pattern allows only valid digits
	return string(rune(code))
}
