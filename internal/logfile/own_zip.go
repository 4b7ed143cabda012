package logfile

import (
	"archive/zip"
	"cmp"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"time"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

// Our own zip is a workbook and a folder. A row names its files in a column, so they follow it if a sheet is sorted.
// A file's path is safe to unpack, and the name that its user gave it is the comment of its entry.
const (
	workbookPath = "garage.xlsx"
	filesFolder  = "files/"
	filesHeading = "Files"

	// maxDirectoryBytes has room for the entries of a full garage, with the longest names.
	maxDirectoryBytes = 8 << 20
	maxZipBytes       = models.MaxGarageFileBytes + models.MaxImportBytes + 2*maxDirectoryBytes
)

func pathOf(file models.File) string { return filesFolder + file.SafeName() }

// WriteZip writes the workbook and the garage's Files. It holds the bytes of one file at a time.
func WriteZip(
	w io.Writer, account Account, garage Garage, now time.Time, bytesOf func(models.File) ([]byte, error),
) error {
	archive := zip.NewWriter(w)
	// A workbook, a photo and a PDF are all compressed already.
	entry, err := archive.CreateHeader(&zip.FileHeader{Name: workbookPath, Modified: now})
	if err != nil {
		return err
	}
	if err := Write(entry, models.XLSX, "", account, garage); err != nil {
		return err
	}
	for _, file := range garage.Files {
		bytes, err := bytesOf(file)
		if err != nil {
			return err
		}
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: pathOf(file), Comment: file.Name, Modified: now})
		if err != nil {
			return err
		}
		if _, err := entry.Write(bytes); err != nil {
			return err
		}
	}
	return archive.Close()
}

// withFiles adds the column of files, if there are any.
func withFiles[R models.Record](columns []ownColumn[R], files []models.File) []ownColumn[R] {
	if len(files) == 0 {
		return columns
	}
	paths := map[models.Ref][]string{}
	for _, file := range files {
		paths[file.Holder()] = append(paths[file.Holder()], pathOf(file))
	}
	write := func(record *R) any { return strings.Join(paths[(*record).Ref()], " ") }
	return append(slices.Clip(columns), ownColumn[R]{heading: filesHeading, write: write})
}

// filesOf returns the files that a vehicle's rows name. It stops once they are more than a garage holds.
func filesOf(rows *selection) (files []models.FileRow) {
	recordsOf := map[models.Kind][]*record{
		models.CarKind: rows.listed, models.FillKind: rows.table.records, models.CostKind: rows.costs,
	}
	for _, kind := range models.KindsWithFiles {
		for _, rec := range recordsOf[kind] {
			for path := range strings.FieldsSeq(rec.files) {
				if len(files) > models.MaxGarageFiles {
					return files
				}
				files = append(files, models.FileRow{Line: rec.line, Path: path, File: models.File{Kind: kind}})
			}
		}
	}
	return files
}

// Zip is our own zip. It is read an entry at a time, so it may be far larger than any other file.
type Zip struct {
	Workbook []byte
	files    map[string]*zip.File
}

// ErrNotInZip is a file that the workbook names, and that its zip lacks.
var ErrNotInZip = errors.New("no such file in the zip")

// BadFileError is a file of our own zip that cannot be attached.
type BadFileError struct {
	Path  string
	Cause error
}

func (e BadFileError) Error() string { return "bad file in the zip: " + e.Cause.Error() }

// OpenZip returns nil for a file that is not our own zip.
func OpenZip(file io.ReaderAt, size int64) (*Zip, error) {
	if size > maxZipBytes {
		return nil, nil
	}
	// archive/zip keeps every entry in memory, so it must not find millions of them.
	limited := &limitedReaderAt{ReaderAt: file, left: maxDirectoryBytes}
	archive, _ := zip.NewReader(limited, size) // with a reader, the error is about names, and none is used as a path
	if archive == nil {
		return nil, nil
	}
	limited.left = -1

	var workbook *zip.File
	var unpacked int64
	z := &Zip{files: map[string]*zip.File{}}
	for _, entry := range archive.File {
		if entry.Name == workbookPath {
			workbook = entry
		} else if strings.HasPrefix(entry.Name, filesFolder) && entry.Name != filesFolder {
			z.files[entry.Name], unpacked = entry, unpacked+sizeOf(entry)
		}
	}
	switch {
	case workbook == nil:
		return nil, nil
	case sizeOf(workbook) > models.MaxImportBytes:
		return nil, sheet.ErrTooLarge
	case !models.FilesFit(len(z.files), unpacked):
		return nil, logbook.NoRoomForFiles{}
	}
	var err error
	z.Workbook, err = unpack(workbook)
	return z, err
}

// File returns the name and the bytes of the file at a path.
func (z *Zip) File(at string) (name string, bytes []byte, err error) {
	entry := z.files[at]
	if entry == nil {
		return "", nil, ErrNotInZip
	}
	if err := logbook.CheckFileSize(sizeOf(entry)); err != nil {
		return "", nil, err
	}
	bytes, err = unpack(entry)
	return cmp.Or(entry.Comment, path.Base(at)), bytes, err
}

// sizeOf can be relied on: archive/zip fails on an entry that is longer than it declares.
func sizeOf(entry *zip.File) int64 { return int64(min(entry.UncompressedSize64, maxZipBytes)) }

// unpack reads an entry to its end, where its checksum is tested.
func unpack(entry *zip.File) ([]byte, error) {
	packed, err := entry.Open()
	if err != nil {
		return nil, sheet.ErrDamaged
	}
	defer packed.Close()
	bytes, err := io.ReadAll(packed)
	if err != nil {
		return nil, sheet.ErrDamaged
	}
	return bytes, nil
}

// limitedReaderAt fails once it has read left bytes. With a negative left it has no limit.
type limitedReaderAt struct {
	io.ReaderAt
	left int
}

func (r *limitedReaderAt) ReadAt(buffer []byte, offset int64) (int, error) {
	if r.left >= 0 {
		if len(buffer) > r.left {
			return 0, sheet.ErrTooLarge
		}
		r.left -= len(buffer)
	}
	return r.ReaderAt.ReadAt(buffer, offset)
}
