package page

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// How the page looks and behaves is tested in a browser, in interop/page.

func TestEveryModuleIsInAPage(t *testing.T) {
	top, _ := fs.Glob(web, "web/*.js")
	inner, _ := fs.Glob(web, "web/*/*.js")
	if len(top) == 0 || len(inner) == 0 {
		t.Fatal("found no modules")
	}
	both := joined("main.js") + joined("saved.js")
	for _, name := range slices.Concat(top, inner) {
		if firstLine, _, _ := strings.Cut(
			source(strings.TrimPrefix(name, "web/")),
			"\n",
		); !strings.Contains(
			both,
			firstLine,
		) {
			t.Errorf("nothing imports %s", name)
		}
	}
}

func TestThePageIsSmallAndNeedsNothingElse(t *testing.T) {
	app := App(nil)
	if roomForTools := 5000; len(app)+roomForTools > 200_000 {
		t.Errorf("the page has %d bytes, and must stay under 200 KB", len(app))
	}
	for _, unwanted := range []string{"\nimport ", "src=", "href=", "url(", "<!--", "https:"} {
		if strings.Contains(app, unwanted) {
			t.Errorf("the page holds %q", unwanted)
		}
	}
}

func TestASavedPageHasNoWayToTheTools(t *testing.T) {
	if saved := savedScript(); strings.Contains(saved, "tools/call") || strings.Contains(saved, "fetch(") {
		t.Error("the saved page holds a client")
	}
}

// neverShown are the facts that no call of the page can get, or that tell a driver nothing.
const neverShown = `MixedUnits WhichCurrency StartRaised OwnedAfterFill BornInFuture WhichChange TooOld
	StartMoved MileageKept NotStored NothingTellsApart NoteReplaced VehicleNotUsed FirstMileageNotUsed CentsNotUsed
	Remark Flaw QuestionsError TripCosts CheapestStations CheapestToRun CheapestToKeep
	AmountsSwapped PriceInCents CostTooLow CostTooHigh NotFuel`

// goSource returns the code of the packages whose values reach the page as facts.
func goSource(t *testing.T) string {
	var all strings.Builder
	for folder := range strings.FieldsSeq("logbook logbook/economy logfile logfile/sheet logfile/cell wording toolkit models") {
		files, _ := filepath.Glob("../" + folder + "/*.go")
		for _, file := range files {
			content, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			if !strings.HasSuffix(file, "_test.go") {
				all.Write(content)
			}
		}
	}
	return all.String()
}

// firstGroups returns what each match of a pattern has in the one group that matched.
func firstGroups(pattern, text string) (names []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		names = append(names, strings.Join(match[1:], ""))
	}
	return names
}

// This reads the source, so that a new note, question or rule fails here until the page can say it.
func TestThePageHasWordsForEveryFact(t *testing.T) {
	kinds := firstGroups(`\b([A-Z]\w+) struct ?\{\s+(?:violation|note)\b`+
		`|func \(([A-Z]\w+)\) is(?:Note|Question|Reason)\(`+
		`|(?:(?:Remark|RowFact|Flaw) += |Kind: |told\(|add\()"([A-Z]\w+)"`, goSource(t))
	worded := append(firstGroups(`\b([A-Z]\w+): `, joined("main.js")), strings.Fields(neverShown)...)
	for _, kind := range kinds {
		if !slices.Contains(worded, kind) {
			t.Errorf("web/notices has no words for %s", kind)
		}
	}
	if len(kinds) < 200 {
		t.Errorf("only %d facts were found", len(kinds))
	}
}

// A fact has the names of its Go fields, which no type checker compares with those that the page reads.
func TestThePageReadsOnlyFieldsThatFactsHave(t *testing.T) {
	var declared []string
	for _, body := range firstGroups(`struct ?\{([^{}]*)\}`, regexp.MustCompile(`//.*`).ReplaceAllString(goSource(t), "")) {
		declared = append(declared, firstGroups(`\b([A-Z]\w*)`, body)...)
	}
	read := firstGroups(`\b(?:f|of|fill|part|step)(?:\.[A-Z]\w*)?\??\.([A-Z]\w*)`, joined("main.js"))
	for _, field := range read {
		if !slices.Contains(declared, field) {
			t.Errorf("the page reads %s, which no fact has", field)
		}
	}
	if len(read) < 100 {
		t.Errorf("only %d fields were found", len(read))
	}
}

func TestASavedPageKeepsTextInsideItsElement(t *testing.T) {
	for _, text := range []string{
		"Škoda", "</script><b>", "</SCRIPT >", "<!--<script>", "<!-- script -->", `a&amp;b "\`, "\u2028",
	} {
		var reply strings.Builder
		encoder := json.NewEncoder(&reply)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(text); err != nil {
			t.Fatal(err)
		}
		file, err := Saved([]json.RawMessage{[]byte(reply.String())}, time.Now())
		if err != nil {
			t.Fatal(err)
		}
		_, rest, _ := strings.Cut(string(file), `id="replies">`)
		embedded, _, _ := strings.Cut(rest, "<")
		var got [1]string
		if err := json.Unmarshal([]byte(embedded), &got); err != nil || got[0] != text {
			t.Errorf("%q came back as %q, error %v", text, got, err)
		}
	}
}
