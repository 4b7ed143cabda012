package sheet

import "errors"

// Why a file cannot be opened. These texts are for programmers; package wording has those for users.
var (
	ErrEmpty            = errors.New("empty file")
	ErrTooLarge         = errors.New("file too large")
	ErrUnpacksTooLarge  = errors.New("zip unpacks to too much")
	ErrTooManyRows      = errors.New("too many rows")
	ErrTooManySheets    = errors.New("too many sheets")
	ErrTooManyCells     = errors.New("too many cells")
	ErrTooManyElements  = errors.New("too many shared texts and styles")
	ErrLineTooLong      = errors.New("line too long")
	ErrDamaged          = errors.New("damaged zip")
	ErrOldExcel         = errors.New("xls file")
	ErrPassword         = errors.New("file with a password")
	ErrOtherSpreadsheet = errors.New("ods, xlsb or numbers file")
	ErrACarBackup       = errors.New("abp file")
)

// WrongTypeError names a file that is known to be no log. It quotes nothing of the file.
type WrongTypeError struct {
	Type FileType
	// Extension is such as ".pdf", or empty.
	Extension string
}

func (e WrongTypeError) Error() string { return "wrong type of file " + e.Extension }

// UnknownEncodingError has a name that is not that of a code page.
type UnknownEncodingError struct{ Name string }

func (e UnknownEncodingError) Error() string { return "unknown encoding " + e.Name }

// BadSheetNameError has a name that Excel does not allow, and that excelize therefore cannot look up.
type BadSheetNameError struct{ Name string }

func (e BadSheetNameError) Error() string { return "bad sheet name " + e.Name }
