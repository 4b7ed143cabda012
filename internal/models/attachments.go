package models

import (
	"errors"
	"path"
	"slices"
	"strings"
	"unicode"
)

// The limits of attached files.
const (
	MaxFileBytes       = 10 << 20
	MaxGarageFileBytes = 500 << 20
	MaxGarageFiles     = 5000
	MaxFilesOfRecord   = 50
)

// FilesFit reports whether a garage has room for this many files, with this many bytes in all.
// It has the same room again for the deleted files that undo may bring back.
func FilesFit(count int, bytes int64) bool {
	return count <= MaxGarageFiles && bytes <= MaxGarageFileBytes
}

// FileEndings has the media types that a file may have, each with its usual ending.
var FileEndings = map[string]string{
	"image/jpeg": ".jpg", "image/png": ".png", "image/webp": ".webp", "image/heic": ".heic", "image/heif": ".heic",
	"application/pdf": ".pdf",
}

// KindsWithFiles are the kinds of record that a file can be attached to.
var KindsWithFiles = []Kind{CarKind, FillKind, CostKind}

// HasFiles reports whether the kind is one of KindsWithFiles.
func (k Kind) HasFiles() bool { return slices.Contains(KindsWithFiles, k) }

// FileURIPrefix and a file's id name the resource that has its bytes.
const FileURIPrefix = "qauto://files/"

// Content says what some bytes are. A garage keeps equal bytes once, under their SHA256.
type Content struct {
	SHA256 string `json:"sha256"`
	Type   string `json:"type"`
	Size   int64  `json:"size"`
}

// File is a photo or a PDF that is attached to a record. It does not hold the bytes.
type File struct {
	ID    ID `json:"id"`
	CarID ID `json:"carId"`
	// Kind and RecordID name its record, which may be the car itself.
	Kind     Kind `json:"kind"`
	RecordID ID   `json:"recordId"`
	// Name is any line of text. Where it could be taken for a path, use SafeName.
	Name string `json:"name"`
	Content
}

// Ref implements Record.
func (f File) Ref() Ref { return Ref{FileKind, f.ID, f.CarID} }

// Holder is the record that the file is attached to.
func (f File) Holder() Ref { return Ref{f.Kind, f.RecordID, f.CarID} }

// AttachedTo returns the file as one of this record's.
func (f File) AttachedTo(record Ref) File {
	f.Kind, f.RecordID, f.CarID = record.Kind, record.ID, record.CarID
	return f
}

// Validate checks what a client chooses.
func (f File) Validate() error {
	switch {
	case !f.Kind.HasFiles():
		return Errorf(InvalidInput, "kind must be one of %s.", strings.Join(names(KindsWithFiles...), ", "))
	case strings.TrimSpace(f.Name) == "":
		return Errorf(InvalidInput, "A file needs a name.")
	}
	return errors.Join(checkLine("name", f.Name), checkLine("sha256", f.SHA256))
}

// SafeName is a name that any system can save the file under. Its ending is that of the content, whatever Name says.
func (f File) SafeName() string {
	const mostCharacters = 60
	isUnsafe := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) }
	stem := []rune(strings.Join(strings.FieldsFunc(strings.TrimSuffix(f.Name, path.Ext(f.Name)), isUnsafe), "-"))
	// The id keeps two names apart, and keeps any from being one that Windows reserves, such as NUL.
	name := f.ID.String() + "-" + string(stem[:min(len(stem), mostCharacters)])
	return strings.TrimSuffix(name, "-") + FileEndings[f.Type]
}

// FileInfo is a file as the tools show it.
type FileInfo struct {
	ID   ID     `json:"id" jsonschema:"The fileId."`
	Name string `json:"name" jsonschema:"Its name."`
	Type string `json:"type" jsonschema:"Media type."`
	Size int64  `json:"size" jsonschema:"In bytes."`
	URI  string `json:"uri" jsonschema:"Resource with its bytes."`
}

// Info returns what the tools show of the file.
func (f File) Info() FileInfo {
	return FileInfo{ID: f.ID, Name: f.Name, Type: f.Type, Size: f.Size, URI: FileURIPrefix + f.ID.String()}
}
