package sheet

// Doubts say what could not be read for certain.
type Doubts struct {
	// CodePage is the one that was detected, for text that is neither ASCII nor Unicode.
	CodePage string
	// ValuesOnly is set for a workbook that is too large to load: its formats, merges and formulas are not read.
	ValuesOnly bool
	// Formula is the first one that has no saved result and cannot be computed.
	Formula *FailedFormula
	// SkippedSheet has a name that Excel does not allow.
	SkippedSheet *BadSheetNameError
}

// Doubts are complete only after the rows were read.
func (s Sheet) Doubts() Doubts { return *s.doubts }

// FailedFormula is a formula that was read as an empty cell.
type FailedFormula struct {
	// Cell is its place, such as "D2".
	Cell  string
	Fault Fault
	// Culprit is the function, the range or the cell that is at fault, if one is.
	Culprit string
}

// Fault is why a formula cannot be computed.
type Fault uint8

// The faults.
const (
	Circular Fault = iota
	GivesError
	UnsupportedFunction
	JoinsTexts
	BadRange
	TooManyInputs
	ReadsText
)
