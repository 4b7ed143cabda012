package logbook

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/gabriel-vasile/mimetype"

	"qauto-mcp/internal/models"
)

// The violations of the rules on attached files.
type (
	// FileTooLarge is a file over models.MaxFileBytes.
	FileTooLarge struct{ violation }
	// WrongFileType is a file whose content is no photo and no PDF.
	WrongFileType struct {
		violation
		Type string
	}
	// NoRoomForFiles is more files, or more bytes of them, than a garage holds.
	NoRoomForFiles struct{ violation }
	// TooManyFiles is one file more than a record holds.
	TooManyFiles struct {
		violation
		Kind models.Kind
	}
)

// CheckFileSize refuses a file before it is read.
func CheckFileSize(size int64) error {
	if size > models.MaxFileBytes {
		return FileTooLarge{}
	}
	return nil
}

// JudgeContent says what some bytes are, or why they cannot be kept. A file's name has no say in it.
func JudgeContent(bytes []byte) (models.Content, error) {
	size := int64(len(bytes))
	if err := CheckFileSize(size); err != nil {
		return models.Content{}, err
	}
	detected := mimetype.Detect(bytes)
	for kind := detected; kind != nil; kind = kind.Parent() { // an animated PNG is a PNG too
		if _, isKept := models.FileEndings[kind.String()]; isKept {
			sum := sha256.Sum256(bytes)
			return models.Content{SHA256: hex.EncodeToString(sum[:]), Type: kind.String(), Size: size}, nil
		}
	}
	return models.Content{}, WrongFileType{Type: detected.String()}
}

// identityOf is equal for the same bytes on the same record, whatever their names.
func identityOf(file models.File) models.File {
	return models.File{Content: models.Content{SHA256: file.SHA256}}.AttachedTo(file.Holder())
}

// CheckFiles refuses a garage that would have these files. A Repeat names the earlier of two that are the same.
func CheckFiles(files []models.File) error {
	counts, seen := map[models.Ref]int{}, map[models.File]models.File{}
	for _, file := range files {
		if earlier, found := seen[identityOf(file)]; found {
			return Repeat{Of: earlier}
		}
		seen[identityOf(file)] = file
		counts[file.Holder()]++
		if counts[file.Holder()] > models.MaxFilesOfRecord {
			return TooManyFiles{Kind: file.Kind}
		}
	}
	return CheckRoomForFiles(files)
}

// CheckRoomForFiles is CheckFiles for files whose records may have no ids yet.
func CheckRoomForFiles(files []models.File) error {
	var size int64
	for _, file := range files {
		size += file.Size
	}
	if !models.FilesFit(len(files), size) {
		return NoRoomForFiles{}
	}
	return nil
}
