package records

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// The fields come from the models, and their values from their types, so a new field is walked with no change here.
func TestNoStepForgetsAField(t *testing.T) {
	t.Parallel()
	for _, kind := range kinds {
		t.Run(kind.name, func(t *testing.T) {
			t.Parallel()
			for _, field := range kind.fields() {
				// A field that no argument sets is still compared, in the walks of the others.
				if !kind.skips(field.name, writing) {
					t.Run(field.name, func(t *testing.T) { walkField(t, kind, field) })
				}
			}
		})
	}
}

func TestEveryKindIsWalked(t *testing.T) {
	for _, name := range models.Kinds {
		if name == models.FileKind {
			continue // no tool edits a file, and only a zip holds it; the scenarios take it through its steps
		}
		if !slices.ContainsFunc(kinds, func(k kind) bool { return k.name == string(name) }) {
			t.Errorf("no test walks the fields of a %s: add it to kinds", name)
		}
	}
}

func TestEachExemptionIsOfAField(t *testing.T) {
	for _, kind := range kinds {
		for _, exempt := range kind.exempt {
			for name := range strings.FieldsSeq(exempt.fields) {
				if !slices.ContainsFunc(kind.fields(), func(f field) bool { return f.name == name }) {
					t.Errorf("a %s has no field %s, which is exempt because %s", kind.name, name, exempt.reason)
				}
			}
		}
	}
}

// field is a field of a record, under its JSON name.
type field struct {
	name   string
	goType reflect.Type
}

func (k kind) fields() (fields []field) {
	for _, found := range reflect.VisibleFields(k.record) {
		if name, _, _ := strings.Cut(found.Tag.Get("json"), ","); !found.Anonymous {
			fields = append(fields, field{name, found.Type})
		}
	}
	return fields
}

// skips reports whether a field is exempt from all of these steps.
func (k kind) skips(name string, steps step) bool {
	for _, exempt := range k.exempt {
		if slices.Contains(strings.Fields(exempt.fields), name) {
			steps &^= exempt.steps
		}
	}
	return steps == 0
}

// samples returns two values that a field may have, as JSON gives them. The first is not empty.
func (f field) samples(t *testing.T) (first, second any) {
	zero := reflect.Zero(f.goType)
	switch value := zero.Interface().(type) {
	case bool, models.Flag:
		return true, false
	case models.Date:
		return string(daysAgo(3)), string(daysAgo(2))
	case models.Jobs:
		return []any{"Олива; 5W-30", "Filter, air"}, []any{"Wipers"}
	case models.TimeZone:
		return "Europe/Kyiv", "America/Los_Angeles"
	case models.Enumerated:
		choices := value.Choices() // the first one is often the default
		return choices[1], choices[2%len(choices)]
	case models.Ranged:
		number := math.Ceil(value.Range().Min) + 20
		if zero.CanFloat() {
			number += 0.25
		}
		return min(number, value.Range().Max-1), min(number+1, value.Range().Max)
	}
	switch {
	case zero.Kind() == reflect.String:
		return "Перший " + f.name, "Second " + f.name
	case zero.CanInt(), zero.CanFloat():
		return 20.0, 21.0
	}
	t.Fatalf("add values of the type %s to samples", f.goType)
	return nil, nil
}

// walk is one record on its way through the steps.
type walk struct {
	t *testing.T
	kind
	field   field
	server  *server
	account account
	// last is the reply to the latest call.
	last testkit.Reply
}

func walkField(t *testing.T, kind kind, field field) {
	w := &walk{t: t, kind: kind, field: field, server: newServer(t, testkit.NewDatabase(t))}
	w.account = w.server.newAccount()
	if kind.name != "car" {
		w.call("add_car", args{"brand": "Audi", "model": "TT"})
	}
	first, second := field.samples(t)

	if kind.skips(field.name, adding) {
		w.call(kind.add, kind.least)
		w.change(w.giving(first))
	} else {
		w.call(kind.add, with(kind.least, w.giving(first)))
	}
	w.wantValue("add", first)
	added := w.stored()

	if !kind.skips(field.name, updating) {
		w.change(w.giving(second))
		w.wantValue("update", second)
		w.undo("update", added)
	}
	if kind.unrelated != nil && kind.unrelated[field.name] == nil {
		w.change(kind.unrelated)
		w.wantRecord("an update of another field", undoing, testkit.Convert[args](t, with(added, kind.unrelated)))
		w.undo("an update of another field", added)
	}
	if !kind.skips(field.name, clearing) {
		w.clear()
		w.wantValue("clear", kind.cleared[field.name])
		w.undo("clear", added)
	}
	if kind.remove != "" {
		w.call(kind.remove, w.identity())
		testkit.Equal(t, len(w.account.list(kind.route)), 0)
		w.undo("delete", added)
	}
	if !kind.skips(field.name, exporting) {
		w.exportAndImport(added)
	}
}

func (w *walk) call(tool string, arguments args) {
	w.t.Helper()
	if w.last = w.server.tools.Call(tool, arguments); w.last.Code != "" {
		w.t.Fatalf("%s %v: %s", tool, arguments, w.last.Message)
	}
}

func (w *walk) stored() args {
	w.t.Helper()
	records := w.account.list(w.route)
	if len(records) != 1 {
		w.t.Fatalf("want one %s, got %v", w.name, records)
	}
	return records[0]
}

// giving returns the arguments that give the field a value.
func (w *walk) giving(value any) args {
	arguments := args{w.field.name: value}
	for name, other := range w.along[w.field.name] {
		arguments[name] = other
	}
	return arguments
}

func (w *walk) identity() args {
	if w.idArgument == "" {
		return nil
	}
	return args{w.idArgument: idOf(w.stored()).String()}
}

func (w *walk) change(arguments args) {
	w.t.Helper()
	if w.replaces {
		w.call(w.update, with(w.least, arguments))
	} else {
		w.call(w.update, with(w.identity(), arguments))
	}
}

func (w *walk) clear() {
	w.t.Helper()
	if w.replaces {
		w.change(args{w.field.name: nil})
	} else {
		w.change(args{"clear": w.field.name})
	}
}

func (w *walk) undo(what string, before args) {
	w.t.Helper()
	if w.last.ChangeID != "" { // a write of the value that was there is no change
		w.server.tools.Undo("undone", w.last)
	}
	w.wantRecord("the undo of "+what, undoing, before)
}

// exportAndImport moves the garage into a new account, once for each format that holds this kind.
func (w *walk) exportAndImport(want args) {
	w.t.Helper()
	if w.name == "car" { // an import makes no car for a file without records
		w.call("add_cost", args{"car": idOf(want).String(), "date": daysAgo(9), "category": "wash", "amount": 5})
	}
	w.call("export_expenses", args{"path": "garage.xlsx"})
	imports := []args{{"path": "garage.xlsx"}}
	if w.csv != "" {
		w.call("export_expenses", args{"path": "garage.csv", "records": w.csv})
		imports = append(imports, args{"path": "garage.csv", "brand": "Audi", "model": "TT"})
	}
	for _, file := range imports {
		w.account = w.server.newAccount()
		w.call("import_expenses", with(file, args{"apply": true}))
		w.wantRecord("the export and import of "+file["path"].(string), exporting, want)
	}
}

func (w *walk) wantValue(after string, want any) {
	w.t.Helper()
	if want == false && w.field.goType.Kind() == reflect.Bool {
		want = nil // only a Flag tells false from "not known"
	}
	if got := w.stored()[w.field.name]; !cmp.Equal(got, want) {
		w.t.Fatalf("after %s, %s is %v and not %v", after, w.field.name, got, want)
	}
}

// wantRecord compares all the fields that are not exempt from a step.
func (w *walk) wantRecord(after string, step step, want args) {
	w.t.Helper()
	got := w.stored()
	for _, field := range w.fields() {
		if name := field.name; !w.skips(name, step) && !cmp.Equal(got[name], want[name]) {
			w.t.Errorf("after %s, %s is %v and not %v", after, name, got[name], want[name])
		}
	}
}
