package fuellog

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strings"

	"qauto-mcp/internal/models"
)

const (
	// maxElements limits the shared texts and the styles, which excelize keeps in memory.
	maxElements = 500_000
	// maxCells counts empty cells too, because excelize fills each gap before a row or a cell.
	maxCells = 100_000_000
	// maxTokenBytes is well above the longest text of a cell, which is 32,767 characters.
	maxTokenBytes = 1 << 20
	maxDepth      = 64
)

// survey is what one pass over a workbook's XML finds, before excelize opens it.
// The pass is needed because excelize has no limits on memory, and reads past a wrong checksum or broken XML.
type survey struct {
	// content is a zip of only the parts that were checked.
	content  bytes.Buffer
	mainPart string
	sheets   map[string]*sheetIndex
	// targets has the target of each relation, by the part that lists it and its id.
	targets               map[[2]string]string
	elements, longestText int
}

func surveyWorkbook(files archive) (*survey, error) {
	s := &survey{sheets: map[string]*sheetIndex{}, targets: map[[2]string]string{}}
	packer := zip.NewWriter(&s.content)
	for _, file := range files {
		file.Name = strings.ReplaceAll(file.Name, `\`, "/")
		visit := s.partVisitor(file.Name)
		switch rootElement(file) {
		case "sst": // excelize finds these two parts only under their usual names
			file.Name = "xl/sharedStrings.xml"
		case "styleSheet":
			file.Name = "xl/styles.xml"
		case "workbook":
			s.mainPart = file.Name
		case "worksheet", "chartsheet", "dialogsheet", "macrosheet":
			s.sheets[file.Name] = newSheetIndex()
			visit = s.sheets[file.Name].visit
		case "Relationships":
		default:
			continue
		}
		if err := unpack(file, func(part io.Reader) error { return walkXML(part, visit) }); err != nil {
			return nil, err
		}
		if err := packer.Copy(file); err != nil {
			return nil, errDamaged()
		}
	}
	return s, cmp.Or(s.checkSize(), packer.Close())
}

// partVisitor counts what excelize will keep of a part that is not a sheet.
func (s *survey) partVisitor(part string) func(xml.Token) error {
	textBytes, sheets := 0, 0
	return func(token xml.Token) error {
		if text, isText := token.(xml.CharData); isText {
			textBytes += len(text)
			s.longestText = max(s.longestText, textBytes)
		}
		tag, isTag := token.(xml.StartElement)
		if !isTag || tag.Name.Local == "t" {
			return nil
		}
		switch tag.Name.Local {
		case "si":
			textBytes = 0
		case "Relationship":
			s.targets[[2]string{part, attribute(tag, "Id")}] = attribute(tag, "Target")
		case "sheet":
			sheets++
		}
		if sheets > maxSheets {
			return errTooManySheets()
		}
		if s.elements++; s.elements > maxElements {
			return errTooLarge(maxElements, "texts and styles")
		}
		return nil
	}
}

func (s *survey) checkSize() error {
	cells := 0
	for _, sheet := range s.sheets {
		cells += sheet.size.cells + sheet.size.rows
		// excelize copies a shared text for each cell of a row.
		if s.longestText*sheet.size.mostSharedTexts > models.MaxUnpackedImportBytes {
			return errUnpacksTooLarge()
		}
	}
	if cells > maxCells {
		return errTooLarge(maxCells, "cells, counting empty ones")
	}
	return nil
}

func errTooLarge(limit int, what string) error {
	return models.Errorf(models.InvalidInput, "The workbook has more than %d %s, the limit of one import. Save the log alone as CSV.", limit, what)
}

// takeSheet returns the sheet with a relation id, or nil. It gives each sheet once, so that no part is read many times.
func (s *survey) takeSheet(id string) *sheetIndex {
	folder, name := path.Split(s.mainPart)
	part, absolute := strings.CutPrefix(s.targets[[2]string{folder + "_rels/" + name + ".rels", id}], "/")
	if !absolute {
		part = path.Join(folder, part)
	}
	sheet := s.sheets[part]
	delete(s.sheets, part)
	return sheet
}

// rootElement tells what kind of part a file is. It is empty if the file is not XML.
func rootElement(file *zip.File) string {
	content, err := file.Open()
	if err != nil {
		return ""
	}
	defer content.Close()
	decoder := xml.NewDecoder(io.LimitReader(content, maxTokenBytes))
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return ""
		}
		if tag, isTag := token.(xml.StartElement); isTag {
			return tag.Name.Local
		}
	}
}

// walkXML reads a part to its end, where the checksum is verified, and calls visit for each token.
func walkXML(part io.Reader, visit func(xml.Token) error) error {
	const rowDepth = 3
	window := &io.LimitedReader{R: part}
	decoder := xml.NewDecoder(bufio.NewReader(window))
	for depth := 0; ; {
		if depth <= rowDepth { // so the limit holds for a whole cell
			window.N = maxTokenBytes
		}
		token, err := decoder.Token()
		switch {
		case window.N == 0, depth > maxDepth:
			return errDamaged()
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		switch token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		}
		if err := visit(token); err != nil {
			return err
		}
	}
}

func attribute(tag xml.StartElement, name string) string {
	for _, a := range tag.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
