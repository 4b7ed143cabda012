package sheet

import (
	"bytes"

	"golang.org/x/text/encoding/htmlindex"

	"qauto-mcp/internal/models"
)

// Open finds the kind of a file from its content, not its name.
// encodingName is that of its text, such as "windows-1250". If it is empty, the encoding is detected.
func Open(content []byte, encodingName string) ([]Sheet, error) {
	given, err := htmlindex.Get(encodingName)
	switch {
	case err != nil && encodingName != "":
		return nil, UnknownEncodingError{Name: encodingName}
	case len(content) > models.MaxImportBytes:
		return nil, ErrTooLarge
	case len(bytes.TrimSpace(content)) == 0:
		return nil, ErrEmpty
	case bytes.HasPrefix(content, []byte("\xd0\xcf\x11\xe0")):
		return nil, compoundFileError(content)
	case bytes.HasPrefix(content, []byte("PK\x03\x04")), bytes.HasPrefix(content, []byte("PK\x05\x06")):
		return openZip(content, given)
	}
	if err := checkText(content, given); err != nil {
		return nil, err
	}
	return []Sheet{textSheet("", content, given)}, nil
}
