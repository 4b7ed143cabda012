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
	t.Log(len(app), "bytes")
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

// This reads the source, so that a new note, question or rule fails here until the page can say it.
func TestThePageHasWordsForEveryFact(t *testing.T) {
	declared := regexp.MustCompile(`\b([A-Z]\w+) struct ?\{\s+(?:violation|note)\b` +
		`|func \(([A-Z]\w+)\) is(?:Note|Question|Reason)\(` +
		`|(?:(?:Remark|RowFact|Flaw) += |Kind: |told\(|add\()"([A-Z]\w+)"`)
	found := 0
	for _, folder := range []string{"logbook", "logbook/economy", "logfile", "wording"} {
		files, _ := filepath.Glob("../" + folder + "/*.go")
		for _, file := range files {
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			for _, match := range declared.FindAllStringSubmatch(string(source), -1) {
				found++
				kind := strings.Join(match[1:], "")
				if !strings.Contains(appScript(), kind+":") && !slices.Contains(strings.Fields(neverShown), kind) {
					t.Errorf("web/notices has no words for %s, of %s", kind, file)
				}
			}
		}
	}
	if found < 200 {
		t.Errorf("only %d facts were found", found)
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
