package fuellog

import (
	"bufio"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strconv"
	"strings"

	"qauto-mcp/internal/models"
)

const (
	workbookPart = "xl/workbook.xml"
	// maxTokenBytes is well above the longest text of a cell, 32,767 characters.
	maxTokenBytes = 1 << 20
	// maxStrings allows each row of the longest log ten texts of its own.
	maxStrings = 10 * models.MaxImportRows
	// maxStyles and lastRow are Excel's own limits.
	maxStyles = 1 << 16
	lastRow   = 1 << 20
	// maxDepth is far deeper than a workbook's XML nests.
	maxDepth = 64
)

// workbook reads XLSX as a stream. The library excelize tells a number from text
// only once it holds the whole sheet in memory, and that difference decides what 12.345 means.
type workbook struct {
	*archive
	strings  []string
	styles   []numberStyle
	from1904 bool
}

func openWorkbook(a *archive) ([]sheet, error) {
	w := &workbook{archive: a}
	parts, err := w.readRelations()
	if err == nil && parts["sharedStrings"] != "" {
		err = w.readStrings(parts["sharedStrings"])
	}
	if err == nil && parts["styles"] != "" {
		err = w.readStyles(parts["styles"])
	}
	if err != nil {
		return nil, err
	}
	var sheets []sheet
	err = w.walk(workbookPart, func(tag xml.StartElement) error {
		switch tag.Name.Local {
		case "workbookPr":
			if flag := attribute(tag, "date1904"); flag != "" {
				w.from1904 = flag == "1" || flag == "true"
			}
		case "sheet":
			if len(sheets) == maxSheets {
				return errTooManySheets()
			}
			sheets = append(sheets, sheet{
				name:     attribute(tag, "name"),
				readings: []rows{unwrapped(w.rows(parts[attribute(tag, "id")]))},
				hidden:   isOneOf(attribute(tag, "state"), "hidden veryHidden"),
				from1904: w.from1904,
			})
		}
		return nil
	}, nil)
	return sheets, err
}

// readRelations returns the names of the workbook's parts, by their id and by their kind.
func (w *workbook) readRelations() (map[string]string, error) {
	parts := map[string]string{}
	return parts, w.walk("xl/_rels/workbook.xml.rels", func(tag xml.StartElement) error {
		if len(parts) > 10*maxSheets {
			return errTooManySheets()
		}
		name, absolute := strings.CutPrefix(attribute(tag, "Target"), "/")
		if !absolute {
			name = path.Join("xl", name)
		}
		parts[attribute(tag, "Id")], parts[path.Base(attribute(tag, "Type"))] = name, name
		return nil
	}, nil)
}

func (w *workbook) readStrings(part string) error {
	var text cellText
	return w.walk(part, nil, func(name string, content []byte) error {
		if text.add(name, content); name == "si" {
			w.strings = append(w.strings, text.take())
		}
		if len(w.strings) > maxStrings {
			return errTooManyRows()
		}
		return nil
	})
}

// rows yields the rows of a sheet. Its cost follows the cells that exist, wherever they stand.
func (w *workbook) rows(part string) rows {
	return func(yield func(row, error) bool) {
		var (
			current     row
			column      int
			kind, style string
			text        cellText
			stopped     = errors.New("no more rows are wanted")
			wanted      = true
		)
		err := w.walk(part, func(tag xml.StartElement) error {
			switch tag.Name.Local {
			case "row":
				line, _ := strconv.Atoi(attribute(tag, "r")) // a row without a number follows the last
				current, column = row{line: max(line, current.line+1), cells: current.cells[:0]}, -1
				if current.line > lastRow {
					return errTooManyRows()
				}
			case "c":
				column, kind, style = columnOf(attribute(tag, "r"), column+1), attribute(tag, "t"), attribute(tag, "s")
			}
			return nil
		}, func(name string, content []byte) error {
			switch text.add(name, content); name {
			case "c":
				if c := w.cell(text.take(), kind, style); c.text != "" && 0 <= column && column < maxColumns {
					current.cells = append(current.cells, make([]cell, max(0, column+1-len(current.cells)))...)
					current.cells[column] = c
				}
			case "row":
				if wanted = len(current.cells) == 0 || yield(current, nil); !wanted {
					return stopped
				}
			}
			return nil
		})
		if err != nil && wanted {
			yield(row{}, err)
		}
	}
}

// cell gives a stored value its meaning. For a formula, that is the result which the spreadsheet saved.
func (w *workbook) cell(value, kind, style string) cell {
	switch kind {
	case "s":
		return cell{text: numbered(w.strings, value)}
	case "b":
		return cell{text: strconv.FormatBool(value == "1")}
	case "", "n":
		if number, err := strconv.ParseFloat(value, 64); err == nil {
			return numbered(w.styles, style).cell(number, w.from1904)
		}
	}
	return cell{text: value}
}

// numbered returns the item with an index given as text, or the zero value.
func numbered[T any](items []T, index string) (item T) {
	if i, err := strconv.Atoi(index); err == nil && 0 <= i && i < len(items) {
		return items[i]
	}
	return item
}

// columnOf reads the letters of a reference such as AB12, counting from 0.
func columnOf(reference string, otherwise int) int {
	letters := strings.TrimRight(reference, "0123456789")
	if letters == "" {
		return otherwise
	}
	column := 0
	for _, letter := range strings.ToUpper(letters) {
		column = min(column*26+int(letter-'A')+1, maxColumns+1)
	}
	return column - 1
}

// cellText gathers a value that may be stored in several runs.
type cellText struct {
	text []byte
	// lastRun is where the latest run starts.
	lastRun int
}

func (t *cellText) add(element string, content []byte) {
	switch element {
	case "t", "v":
		t.lastRun = len(t.text)
		t.text = append(t.text, content[:min(len(content), maxCellBytes-len(t.text))]...)
	case "rPh": // the run was a guide to pronunciation
		t.text = t.text[:t.lastRun]
	}
}

func (t *cellText) take() string {
	text := strings.TrimSpace(unescape(string(t.text), "_x", "_"))
	t.text, t.lastRun = t.text[:0], 0
	return text
}

// walk calls start for each opening tag of a part, and end for each closing tag with the text just before it.
func (w *workbook) walk(part string, start func(xml.StartElement) error, end func(name string, content []byte) error) error {
	return w.unpack(w.find(part), func(unpacked io.Reader) error {
		window := &io.LimitedReader{R: unpacked}
		decoder := xml.NewDecoder(bufio.NewReader(window))
		var content []byte
		for depth := 0; ; {
			window.N = maxTokenBytes
			token, err := decoder.RawToken()
			// Counted as it is read, since many sheets may point at one part.
			if w.unpacked += maxTokenBytes - int(window.N); w.unpacked > models.MaxUnpackedImportBytes {
				return errUnpacksTooLarge()
			}
			switch token := token.(type) {
			case xml.CharData:
				content = append(content[:min(len(content), maxCellBytes)], token...)
			case xml.StartElement:
				if depth, content = depth+1, content[:0]; start != nil {
					err = start(token)
				}
			case xml.EndElement:
				if depth--; end != nil {
					err = end(token.Name.Local, content)
				}
				if depth == 0 && err == nil {
					_, err = io.Copy(io.Discard, window) // the checksum is verified at the end
					return err
				}
			}
			if err != nil {
				return err
			}
			if window.N == 0 || depth > maxDepth {
				return errDamaged()
			}
		}
	})
}

func attribute(tag xml.StartElement, name string) string {
	for _, a := range tag.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
