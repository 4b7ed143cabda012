package wording_test

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

func declarationsIn(t *testing.T, patterns ...string) (all []ast.Decl) {
	t.Helper()
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern)
		if len(paths) == 0 {
			t.Fatalf("no file is called %s", pattern)
		}
		for _, path := range paths {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, file.Decls...)
		}
	}
	return all
}

// wordedIn returns the names that are a case of a switch or a key of a map.
func wordedIn(declaration ast.Decl) (names []string) {
	for node := range ast.Preorder(declaration) {
		var keys []ast.Expr
		switch node := node.(type) {
		case *ast.CaseClause:
			keys = node.List
		case *ast.KeyValueExpr:
			keys = []ast.Expr{node.Key}
		}
		for _, key := range keys {
			if name, ok := key.(*ast.SelectorExpr); ok {
				names = append(names, name.Sel.Name)
			}
		}
	}
	return names
}

// This reads the source, so that a new note, question, reason or error is tested without being listed here.
func TestAllThatLogfileSaysHasWords(t *testing.T) {
	var anywhere []string
	byFunction := map[string][]string{}
	for _, declaration := range declarationsIn(t, "logfile_*s.go") {
		anywhere = append(anywhere, wordedIn(declaration)...)
		if function, ok := declaration.(*ast.FuncDecl); ok {
			byFunction[function.Name.Name] = wordedIn(function)
		}
	}
	// A type's method says which function must word it.
	functionFor := map[string]string{
		"isNote": "fileNote", "isQuestion": "fileQuestion", "isReason": "rowReason", "Error": "fileRefusal",
	}
	for _, declaration := range declarationsIn(t, "../logfile/*.go", "../logfile/sheet/*.go") {
		if method, ok := declaration.(*ast.FuncDecl); ok && functionFor[method.Name.Name] != "" {
			name, function := method.Recv.List[0].Type.(*ast.Ident).Name, functionFor[method.Name.Name]
			if !slices.Contains(byFunction[function], name) {
				t.Errorf("%s has no case for %s", function, name)
			}
		}
	}
	for _, declaration := range declarationsIn(t, "../logfile/notes.go", "../logfile/problems.go",
		"../logfile/errors.go", "../logfile/sheet/errors.go", "../logfile/sheet/doubts.go") {
		for node := range ast.Preorder(declaration) {
			if value, ok := node.(*ast.ValueSpec); ok && !slices.Contains(anywhere, value.Names[0].Name) {
				t.Errorf("%s has no words", value.Names[0].Name)
			}
		}
	}
}

func TestFileNotes(t *testing.T) {
	for want, note := range map[string]logfile.Note{
		"In 2 rows, first on line 5, there is no reading. The fuel still counts.": logfile.InRows{
			Fact: logfile.NoReading, Count: 2, FirstLine: 5,
		},
		"Readings were converted from miles to kilometres.": logfile.ReadingsConverted{
			From: cell.Miles, To: cell.Kilometers,
		},
		"Column 5 is not the unit price in column 4 times the volume in column 3. Check columns.": logfile.NotTheProduct{
			Total: 5, Price: 4, Volume: 3,
		},
		"This QAuto keeps a fill's date, reading, litres and total cost. " +
			"It does not keep the file's flags, stations.": logfile.DetailsNotKept{Flags: true, Stations: true},
	} {
		if got := wording.FileNotes([]logfile.Note{note}); got[0] != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAReasonQuotesOnlyTheStartOfACell(t *testing.T) {
	reason := logfile.NotANumber{Field: logfile.VolumeField, Text: "about forty litres, or a little more"}
	want := []models.Problem{{
		Line: 3, Reason: `The volume "about forty litres, or a littl" is not a plain number. Write it like 1234.5.`,
	}}
	if diff := cmp.Diff(want, wording.FileProblems([]logfile.Problem{{Line: 3, Reason: reason}})); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestFileErrors(t *testing.T) {
	list := logfile.ColumnList{Roles: "date=1", Columns: []logfile.Column{
		{ColumnName: logfile.ColumnName{Number: 1, Heading: "Päivämäärä"}, Kind: cell.KindDate},
		{ColumnName: logfile.ColumnName{Number: 2}, Kind: cell.KindNumber, Least: 500, Most: 900, Rises: true},
	}}
	questions := []logfile.Question{logfile.WhichColumns{Fields: []logfile.Field{logfile.VolumeField}}}
	for _, test := range []struct {
		err  error
		code models.Code
		want string
	}{
		{sheet.ErrTooLarge, models.InvalidInput, "The file is larger than 10 MiB, the limit of one import. Split it."},
		{
			logfile.NoTankError{Wanted: 3, Tanks: []int{1, 2}}, models.NotFound,
			"The file has no fills of tank 3. Set tank to 1 or 2, or leave it out.",
		},
		{
			logfile.UnitError{Given: "mi", File: cell.Kilometers}, models.InvalidInput,
			"fileDistanceUnit is mi, but the file says that it is in kilometres. " +
				"Leave fileDistanceUnit out, or correct the unit in the file.",
		},
		{
			logfile.QuestionsError{Questions: questions, Columns: &list}, models.Ambiguous,
			"It is not clear which column holds the volume. Set columns, as date=1,odometer=2,volume=3,total=4; " +
				"0 is none. Other roles: unitPrice, trip, full, fuel, station, note, title. Already read: date=1.\n" +
				"Column | Heading    | Values\n" +
				"1      | Päivämäärä | dates\n" +
				"2      |            | rising numbers from 500 to 900",
		},
		{errors.New("disk full"), models.Internal, models.InternalMessage},
	} {
		if got := models.AsError(wording.FileError(test.err)); got.Code != test.code || got.Message != test.want {
			t.Errorf("%v\n got: %s: %s\nwant: %s: %s", test.err, got.Code, got.Message, test.code, test.want)
		}
	}
	if err := wording.FileError(nil); err != nil {
		t.Errorf("no error became %v", err)
	}
}
