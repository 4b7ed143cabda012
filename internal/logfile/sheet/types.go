package sheet

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/gabriel-vasile/mimetype"
	"golang.org/x/text/encoding"
)

// FileType is a kind of file that people mistake for a log.
type FileType uint8

// The types.
const (
	Binary FileType = iota
	PDF
	JSON
	HTML
	XML
	Picture
	Document
	Database
	Archive
	ZipWithoutLog
)

// fileTypes go by the start of a media type.
var fileTypes = map[string]FileType{
	"application/pdf": PDF, "application/json": JSON, "application/x-ndjson": JSON, "text/html": HTML, "text/xml": XML,
	"image/": Picture, "text/rtf": Document, "application/msword": Document,
	"application/vnd.openxmlformats-officedocument.word": Document, "application/vnd.oasis.opendocument.text": Document,
	"application/vnd.sqlite3": Database, "application/gzip": Archive, "application/x-7z": Archive,
	"application/x-rar": Archive, "application/x-tar": Archive, "application/zip": ZipWithoutLog,
}

// wrongType looks for the nearest known type: a file that is a special kind of XML is XML too.
func wrongType(content []byte) WrongTypeError {
	detected := mimetype.Detect(content)
	for kind := detected; kind != nil; kind = kind.Parent() {
		for start, known := range fileTypes {
			if strings.HasPrefix(kind.String(), start) {
				return WrongTypeError{Type: known, Extension: detected.Extension()}
			}
		}
	}
	return WrongTypeError{Type: Binary, Extension: detected.Extension()}
}

// checkText refuses what is no plain text. Only the start is looked at, so that a large file is refused at once.
// A short signature alone refuses nothing, because a header may begin with the same letters.
func checkText(content []byte, given encoding.Encoding) error {
	const sampleBytes = 16 << 10
	start, _ := decode(content[:min(len(content), sampleBytes)], given)
	if isBinary(start) {
		return wrongType(content)
	}
	// These need not have any binary data.
	if other := wrongType([]byte(start)); slices.Contains([]FileType{PDF, JSON, HTML, XML}, other.Type) ||
		other.Extension == ".rtf" {
		return other
	}
	return nil
}

// isBinary allows a few control characters. In random bytes, about one in nine is such.
func isBinary(text string) bool {
	controls := 0
	for _, r := range text {
		if r < ' ' && !unicode.IsSpace(r) {
			controls++
		}
	}
	return controls > 2+len(text)/100
}

// compoundFileError names a file in the container that old Office files and workbooks with a password share.
func compoundFileError(content []byte) error {
	const encryptedPart = "E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e\x00" // in UTF-16
	if bytes.Contains(content, []byte(encryptedPart)) {
		return ErrPassword
	}
	if other := wrongType(content); other.Type != Binary {
		return other
	}
	return ErrOldExcel
}
