package logfile

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"qauto-mcp/internal/models"
)

const (
	// maxColumns is far more than any log has. Cells to the right of it are not read.
	maxColumns = 256
	// maxSheets bounds the sheets of a workbook and the text files of a zip.
	maxSheets = 200
)

// cell is a value without the spaces around it.
type cell struct {
	text string
	// exact marks a workbook's number, whose dot is a decimal mark in every locale.
	exact bool
}

// row is valid until the next row is read, because its cells are reused.
type row struct {
	line  int
	cells []cell
	// text is what the cells were cut from, at each separator. Both are empty for a workbook's own cells.
	text      string
	separator byte
	// merges has the latest merged cell of each column.
	merges map[int]merge
}

// at returns an empty cell for a column that the row lacks.
func (r row) at(column int) cell {
	if column < 0 || column >= len(r.cells) {
		return cell{}
	}
	return r.cells[column]
}

// rows yields the rows that are not empty.
type rows = iter.Seq2[row, error]

// sheet is a text file, or one sheet of a workbook.
type sheet struct {
	name string
	// splits are the ways to split it into cells. The first one that gives a header is used.
	splits   []rows
	hidden   bool
	from1904 bool
	// workbook is nil for a text file.
	workbook     *workbook
	encodingNote string
}

// notes says what could not be read for certain. Call it after the rows were read. A sentence may be empty.
func (s sheet) notes() []string {
	if s.workbook != nil {
		return s.workbook.notes()
	}
	return []string{s.encodingNote}
}

var (
	errNoLog = models.Errorf(models.InvalidInput, "This is not a fuel log that can be read. Give an export of Fuelio, Fuelly, Drivvo, "+
		"Spritmonitor, LubeLogger or aCar, or a CSV, TSV or XLSX sheet with columns such as Date, Odometer, Litres, Total cost.")
	errTooManyRows   = models.Errorf(models.InvalidInput, "The file has more than %d rows, the limit of one import. Split it.", models.MaxImportRows)
	errTooManySheets = models.Errorf(models.InvalidInput, "The file holds more than %d sheets or files, the limit of one import. Save the log alone.", maxSheets)
	errDamaged       = models.Errorf(models.InvalidInput, "The zip or XLSX file is damaged, has a password, or unpacks to more than it declares "+
		"(the limit is %d MiB). Save it again, as XLSX or CSV.", models.MaxUnpackedImportBytes>>20)
)

// open finds the kind of a file from its content, not its name.
func open(content []byte, codePage encoding.Encoding) ([]sheet, error) {
	switch {
	case len(content) > models.MaxImportBytes:
		return nil, models.Errorf(models.InvalidInput, "The file is larger than %d MiB, the limit of one import. Split it.", models.MaxImportBytes>>20)
	case len(bytes.TrimSpace(content)) == 0:
		return nil, models.Errorf(models.InvalidInput, "The file is empty. Give a fuel log with a header row and fills.")
	case bytes.HasPrefix(content, []byte("\xd0\xcf\x11\xe0")):
		return nil, models.Errorf(models.InvalidInput, "This is an old Excel file (.xls), or a workbook with a password. Save it as XLSX or CSV, without a password.")
	case bytes.HasPrefix(content, []byte("PK\x03\x04")):
		return openZip(content, codePage)
	}
	return []sheet{textSheet("", content, codePage)}, nil
}

// archive is the files of a zip.
type archive []*zip.File

func openZip(content []byte, codePage encoding.Encoding) ([]sheet, error) {
	// An error that comes with a reader is about unsafe names. They do no harm, because nothing is written to disk.
	zipped, _ := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if zipped == nil {
		return nil, errDamaged
	}
	// The declared sizes can be relied on: archive/zip fails on a file that is longer than it declares.
	var declared uint64
	for _, file := range zipped.File {
		declared += min(file.UncompressedSize64, models.MaxUnpackedImportBytes+1)
	}
	a := archive(zipped.File)
	switch {
	case declared > models.MaxUnpackedImportBytes:
		return nil, models.Errorf(models.InvalidInput, "The file unpacks to more than %d MiB, the limit of one import. Save the log alone as CSV.",
			models.MaxUnpackedImportBytes>>20)
	case a.has("xl/workbook.xml"), slices.ContainsFunc(a, isWorkbookPart):
		return openWorkbook(content, a)
	case a.has("content.xml"), a.has("xl/workbook.bin"), a.has("Index/Document.iwa"):
		return nil, models.Errorf(models.InvalidInput, "This is an .ods, .xlsb or .numbers spreadsheet. Save it as XLSX or CSV.")
	case a.has("vehicles.xml"):
		return nil, models.Errorf(models.InvalidInput, "This is an aCar backup (.abp). In aCar, export the records as CSV, and import that file.")
	}
	return a.textSheets(codePage)
}

func (a archive) has(name string) bool {
	return slices.ContainsFunc(a, func(file *zip.File) bool { return strings.EqualFold(strings.ReplaceAll(file.Name, `\`, "/"), name) })
}

// isWorkbookPart looks at the content, because the main part of an XLSX file can have any name.
func isWorkbookPart(file *zip.File) bool { return rootElement(file) == "workbook" }

// unpack calls read with a file's content.
func unpack(file *zip.File, read func(io.Reader) error) error {
	content, err := file.Open()
	if err != nil {
		return errDamaged
	}
	defer content.Close()
	if err = read(content); err != nil && !models.HasCode(err, models.InvalidInput) {
		return errDamaged
	}
	return err
}

func (a archive) textSheets(codePage encoding.Encoding) ([]sheet, error) {
	var sheets []sheet
	for _, file := range a {
		name := path.Base(file.Name)
		if strings.HasPrefix(name, ".") || !slices.Contains([]string{".csv", ".tsv", ".txt"}, strings.ToLower(path.Ext(name))) {
			continue
		}
		if len(sheets) == maxSheets {
			return nil, errTooManySheets
		}
		if err := unpack(file, checkLines); err != nil {
			return nil, err
		}
		content := make([]byte, file.UncompressedSize64)
		if err := unpack(file, func(r io.Reader) error { _, err := io.ReadFull(r, content); return err }); err != nil {
			return nil, err
		}
		sheets = append(sheets, textSheet(file.Name, content, codePage))
	}
	return sheets, nil
}

// checkLines refuses text that is over the row limit before memory is allocated for it.
// It counts the lines that have a digit and end outside quotes, so that empty rows and long notes do not count.
func checkLines(text io.Reader) error {
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, models.MaxImportBytes)
	for count, quotes := 0, 0; lines.Scan(); {
		quotes += bytes.Count(lines.Bytes(), []byte(`"`))
		if quotes%2 == 0 && bytes.ContainsAny(lines.Bytes(), digits) {
			count++
		}
		if count > models.MaxImportRows+maxOtherRows {
			return errTooManyRows
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errNoLog
	}
	return lines.Err()
}
