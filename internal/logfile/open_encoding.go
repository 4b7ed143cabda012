package logfile

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"qauto-mcp/internal/models"
)

const byteOrderMark = "\ufeff"

// decode returns text in UTF-8, with LF line ends and no byte order mark.
// It uses codePage for text that is not Unicode. If that is nil it guesses one, and says so in a note.
func decode(content []byte, codePage encoding.Encoding) (text, note string) {
	used, isUnicode := unicodeForm(content)
	switch {
	case isUnicode:
	case codePage != nil:
		used = codePage
	default:
		used = guessCodePage(content)
		name, _ := htmlindex.Name(used) // each of the guesses has a name
		note = "The text was read as " + name + ". If its letters look wrong, set encoding, as to windows-1250."
	}
	if used != nil {
		content, _ = used.NewDecoder().Bytes(content) // these decoders replace what they cannot read
	}
	text = string(content)
	// "\r\r\n" is what a program on Windows leaves when it translates line ends twice.
	for _, end := range []string{"\r\r\n", "\r\n", "\r"} {
		text = strings.ReplaceAll(text, end, "\n")
	}
	text = strings.TrimRight(strings.ReplaceAll(text, byteOrderMark, ""), "\x00\x1a")
	if strings.HasPrefix(strings.TrimSpace(text), "#") {
		return escapedCharacter().ReplaceAllStringFunc(text, unescape), note // Drivvo's website writes А as %u0410
	}
	return text, note
}

var escapedCharacter = lazyRegexp(`%u[[:xdigit:]]{4}`)

// unescape returns the character whose code follows %u.
func unescape(escaped string) string {
	code, _ := strconv.ParseUint(escaped[len("%u"):], 16, 16) // the pattern allows only valid digits
	return string(rune(code))
}

// codePageNamed returns nil for the empty name.
func codePageNamed(name string) (encoding.Encoding, error) {
	codePage, err := htmlindex.Get(name)
	if err != nil && name != "" {
		return nil, models.Errorf(models.InvalidInput, "encoding %s is not known. Give a name such as windows-1250, koi8-u or shift_jis.", quote(name))
	}
	return codePage, nil
}

// unicodeForm is nil for UTF-8, which needs no decoding.
func unicodeForm(content []byte) (form encoding.Encoding, isUnicode bool) {
	// In UTF-16 every second byte of Latin and Cyrillic text is below 5.
	var small [2]int
	start := content[:min(len(content), 1024)]
	for i, b := range start {
		if b < 5 {
			small[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(content, []byte("\xfe\xff")), small[0] > len(start)/3:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM), true
	case bytes.HasPrefix(content, []byte("\xff\xfe")), small[1] > len(start)/3:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), true
	}
	return nil, utf8.Valid(content)
}

func guessCodePage(content []byte) encoding.Encoding {
	switch {
	case mostlyUTF8(content):
		return unicode.UTF8
	case looksCyrillic(content):
		return charmap.Windows1251
	}
	return charmap.Windows1252
}

// mostlyUTF8 reports whether text is UTF-8 with a few broken letters, and not another encoding.
func mostlyUTF8(content []byte) bool {
	balance := 0
	for _, r := range string(content) {
		if r == utf8.RuneError {
			balance--
		} else if r >= utf8.RuneSelf {
			balance++
		}
	}
	return balance > 0
}

// looksCyrillic looks at the neighbours of each letter above ASCII. Accented letters have Latin neighbours, and Cyrillic ones do not.
func looksCyrillic(content []byte) bool {
	const firstLetter, euroIn1251 = 0xc0, 0x88
	latin := func(i int) bool {
		return 0 <= i && i < len(content) && 'a' <= content[i]|0x20 && content[i]|0x20 <= 'z'
	}
	balance := 0
	for i, b := range content {
		switch {
		case b >= firstLetter && (latin(i-1) || latin(i+1)):
			balance--
		case b >= firstLetter, b == euroIn1251:
			balance++
		}
	}
	return balance > 0
}
