package models

// MaxTextLength is the most characters of a text argument whose type states no length of its own.
const MaxTextLength = 200

// The kinds of text that an argument's usual rules do not fit.
type (
	// Password keeps its spaces.
	Password string
	// Document is the content of a file. It keeps its spaces, and its reader limits its size.
	Document string
	// JSONText is a Document that may also come as a JSON value.
	JSONText string
	// Path names a file on the server's machine, so it exists only on stdio.
	Path string
	// Handle stands for a session on a shared server, so it exists only over HTTP.
	Handle string
)

// Length leaves room for deep folders.
func (Path) Length() Range { return Range{0, 1000} }

// Length leaves room for a sealed sid and the longest email.
func (Handle) Length() Range { return Range{0, 1000} }
