package sheet

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/gabriel-vasile/mimetype"
	"golang.org/x/text/encoding"

	"qauto-mcp/internal/models"
)

const (
	copyTable  = "Copy its table into a spreadsheet, and import that as XLSX or CSV."
	typeInRows = "Write its records as rows of text under a header, and import those."
	exportCSV  = "Export the records as CSV or XLSX from the program that made it."
	unpackIt   = "Unpack it, and import the CSV or XLSX file."
)

// otherType is a kind of file that people mistake for a log.
type otherType struct {
	// mime is the start of its media type.
	mime, name, advice string
	// mayBeText is set where the file need not have any binary data.
	mayBeText bool
}

var otherTypes = []otherType{
	{mime: "application/pdf", name: "a PDF document", advice: typeInRows, mayBeText: true},
	{mime: "application/json", name: "JSON", advice: exportCSV, mayBeText: true},
	{mime: "application/x-ndjson", name: "JSON", advice: exportCSV, mayBeText: true},
	{mime: "text/html", name: "an HTML page", advice: copyTable, mayBeText: true},
	{mime: "text/xml", name: "XML", advice: exportCSV, mayBeText: true},
	{mime: "text/rtf", name: "an RTF document", advice: copyTable, mayBeText: true},
	{mime: "image/", name: "a picture", advice: typeInRows},
	{mime: "application/msword", name: "a Word document", advice: copyTable},
	{mime: "application/vnd.openxmlformats-officedocument.word", name: "a Word document", advice: copyTable},
	{mime: "application/vnd.oasis.opendocument.text", name: "a text document", advice: copyTable},
	{mime: "application/vnd.sqlite3", name: "an SQLite database", advice: exportCSV},
	{mime: "application/gzip", name: "a gzip archive", advice: unpackIt},
	{mime: "application/x-7z", name: "an archive", advice: unpackIt},
	{mime: "application/x-rar", name: "an archive", advice: unpackIt},
	{mime: "application/x-tar", name: "an archive", advice: unpackIt},
	{mime: "application/zip", name: "a zip with no CSV file in it", advice: unpackIt},
}

var errPassword = models.Errorf(models.InvalidInput,
	"The file has a password. Open it, and save the log as XLSX or CSV without one.")

// typeOf looks for the nearest known type: a file that is a special kind of XML is XML too.
func typeOf(content []byte) (other otherType, extension string, known bool) {
	detected := mimetype.Detect(content)
	for kind := detected; kind != nil; kind = kind.Parent() {
		for _, other := range otherTypes {
			if strings.HasPrefix(kind.String(), other.mime) {
				return other, detected.Extension(), true
			}
		}
	}
	return otherType{name: "binary data", advice: exportCSV + " If it is text, set encoding."}, detected.Extension(), false
}

// wrongType names a file that is known to be no log. It quotes nothing of the file.
func wrongType(content []byte) error {
	other, extension, _ := typeOf(content)
	if extension != "" {
		extension = " (" + extension + ")"
	}
	return models.Errorf(models.InvalidInput, "This is %s%s, which cannot be imported. %s", other.name, extension,
		other.advice)
}

// checkText refuses what is no plain text. Only the start is looked at, so that a large file is refused at once.
// A short signature alone refuses nothing, because a header may begin with the same letters.
func checkText(content []byte, given encoding.Encoding) error {
	const sampleBytes = 16 << 10
	start, _ := decode(content[:min(len(content), sampleBytes)], given)
	if isBinary(start) {
		return wrongType(content)
	}
	if other, _, _ := typeOf([]byte(start)); other.mayBeText {
		return wrongType([]byte(start))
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
		return errPassword
	}
	if _, _, known := typeOf(content); known {
		return wrongType(content)
	}
	return ErrOldExcel
}
