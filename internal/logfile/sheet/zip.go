package sheet

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"
	"golang.org/x/text/encoding"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// archive is the files of a zip.
type archive []*zip.File

func openZip(content []byte, given encoding.Encoding) ([]Sheet, error) {
	// An error that comes with a reader is about unsafe names. They do no harm, because nothing is written to disk.
	zipped, _ := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if zipped == nil {
		return nil, ErrDamaged
	}
	// The declared sizes can be relied on: archive/zip fails on a file that is longer than it declares.
	var declared, packed uint64
	for _, file := range zipped.File {
		declared += min(file.UncompressedSize64, models.MaxUnpackedImportBytes+1)
		packed += min(file.CompressedSize64, models.MaxImportBytes+1)
	}
	files := archive(zipped.File)
	switch {
	case declared > models.MaxUnpackedImportBytes:
		return nil, ErrUnpacksTooLarge
	case packed > uint64(len(content)): // its files overlap, so the same bytes would be read many times
		return nil, ErrDamaged
	case slices.ContainsFunc(files, isEncrypted):
		return nil, ErrPassword
	case files.has("xl/workbook.xml"), slices.ContainsFunc(files, isWorkbookPart):
		return openWorkbook(content, files)
	case files.has("content.xml") && !isDocument(content), files.has("xl/workbook.bin"), files.has("Index/Document.iwa"):
		return nil, ErrOtherSpreadsheet
	case files.has("vehicles.xml"):
		return nil, ErrACarBackup
	}
	sheets, err := files.textSheets(given)
	if err == nil && len(sheets) == 0 {
		return nil, wrongType(content)
	}
	return sheets, err
}

// isEncrypted reads the first of a file's flags.
func isEncrypted(file *zip.File) bool { return file.Flags&1 != 0 }

// isDamaged reads a file to its end, where its checksum is tested.
func isDamaged(file *zip.File) bool {
	content, err := file.Open()
	if err != nil {
		return true
	}
	defer content.Close()
	_, err = io.Copy(io.Discard, content)
	return err != nil
}

// isDocument tells a text from a spreadsheet, which have the same parts in OpenDocument.
func isDocument(content []byte) bool { return mimetype.Detect(content).Extension() == ".odt" }

// partName mends the backslashes that some programs on Windows write.
func partName(file *zip.File) string { return strings.ReplaceAll(file.Name, `\`, "/") }

func (a archive) has(name string) bool {
	return slices.ContainsFunc(a, func(file *zip.File) bool { return strings.EqualFold(partName(file), name) })
}

// isWorkbookPart looks at the content, because the main part of an XLSX file can have any name.
func isWorkbookPart(file *zip.File) bool { return rootElement(file) == "workbook" }

func (a archive) textSheets(given encoding.Encoding) ([]Sheet, error) {
	files := lists.Filter(a, func(file *zip.File) bool {
		name := path.Base(file.Name)
		return !strings.HasPrefix(name, ".") && models.IsOneOf(path.Ext(name), ".csv .tsv .txt")
	})
	if len(files) > MaxSheets {
		return nil, ErrTooManySheets
	}
	var sheets []Sheet
	for _, file := range files {
		if err := checkLines(file); err != nil {
			return nil, err
		}
		content, err := unpack(file)
		if err != nil {
			return nil, ErrDamaged
		}
		if checkText(content, given) == nil {
			sheets = append(sheets, textSheet(file.Name, content, given))
		}
	}
	return sheets, nil
}

func unpack(file *zip.File) ([]byte, error) {
	packed, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer packed.Close()
	content := make([]byte, file.UncompressedSize64)
	_, err = io.ReadFull(packed, content)
	return content, err
}

// checkLines refuses text that is over the row limit before memory is allocated for it.
// It counts the lines that have a digit and end outside quotes, so that empty rows and long notes do not count.
func checkLines(file *zip.File) error {
	text, err := file.Open()
	if err != nil {
		return ErrDamaged
	}
	defer text.Close()
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, models.MaxImportBytes)
	for count, quotes := 0, 0; lines.Scan(); {
		quotes += bytes.Count(lines.Bytes(), []byte(`"`))
		if quotes%2 == 0 && bytes.ContainsAny(lines.Bytes(), cell.Digits) {
			count++
		}
		if count > MaxRows {
			return ErrTooManyRows
		}
	}
	switch {
	case errors.Is(lines.Err(), bufio.ErrTooLong):
		return ErrLineTooLong
	case lines.Err() != nil:
		return ErrDamaged
	}
	return nil
}
