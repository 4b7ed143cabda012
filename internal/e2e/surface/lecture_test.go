package surface

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"qauto-mcp/internal/testkit"
)

// The page for students has two parts. The second one changes the code.
func pageForStudents() (tour, homework string) {
	tour, homework, _ = strings.Cut(readPage("docs/from-python.md"), "## Adding a tool")
	return tour, homework
}

func TestTheExcerptsForStudentsAreInTheCode(t *testing.T) {
	oneLine := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	var code string
	for _, path := range must(filepath.Glob(root + "internal/*/*.go")) {
		code += oneLine(string(must(os.ReadFile(path))))
	}
	tour, _ := pageForStudents()
	checked := 0
	for _, block := range blocksOf(tour) {
		if block.language != "go" {
			continue
		}
		checked++
		for part := range strings.SplitSeq(block.text, "...") {
			if !strings.Contains(code, oneLine(part)) {
				t.Errorf("the code no longer has: %s", part)
			}
		}
	}
	if checked == 0 {
		t.Error("no excerpt was found")
	}
}

func TestTheCommandsForStudentsWork(t *testing.T) {
	t.Parallel()
	tour, _ := pageForStudents()
	newReader(t, root).follow(tour)
}

func TestTheHomeworkCanBeDoneAsItsPageSays(t *testing.T) {
	t.Parallel()
	testkit.OnlyLarge(t)
	_, homework := pageForStudents()
	reader := newReader(t, copyOf(t, root))
	reader.follow(strings.ReplaceAll(homework, "go test ./...\n", ""))
	// All the tests would take many minutes. These are the ones that look at all that the server offers.
	reader.run("go test ./internal/e2e/surface ./internal/server")
	reader.run("go test ./internal/e2e/scenarios -run EveryTool")
}

// The reader has no network, and the starter has versions of its own.
func downloadForStarter(t *testing.T) {
	if printed, err := exec.Command("go", "-C", root+"examples/starter", "mod", "download").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
}

func TestTheStarterRunsAndTakesAToolAsItsREADMESays(t *testing.T) {
	t.Parallel()
	testkit.OnlyLarge(t)
	downloadForStarter(t)
	page := readPage("examples/starter/README.md")

	// The page's second terminal, on a free port.
	const flags = "--temporary --user ann@example.com:Garage2468x"
	testkit.Contains(t, page, "qauto-mcp api "+flags+"\n")
	reader := newReader(t, root)
	reader.settings["QAUTO_BASE_URL"] = testkit.ServeAPIWith(t, nil, strings.Fields(flags)...).URL
	page = strings.Replace(page, "qauto-mcp api "+flags+"\n", "", 1)

	reader.follow(strings.ReplaceAll(page, "../my-qauto", filepath.Join(t.TempDir(), "my-qauto")))
}

// The starter keeps its own test short, so these are added to a copy of it.
func TestTheStartersCorners(t *testing.T) {
	t.Parallel()
	testkit.OnlyLarge(t)
	downloadForStarter(t)
	starter := copyOf(t, root+"examples/starter")
	reader := newReader(t, root)
	reader.run("go install ./cmd/qauto-mcp")
	reader.run("cd " + starter)
	reader.save(block{file: "server/corners_test.go", text: readPage("internal/e2e/surface/testdata/starter_corners.txt")})
	reader.run("go test ./server -run Corner")
}

func TestTheLessonsCommandsWork(t *testing.T) {
	t.Parallel()
	testkit.OnlyLarge(t)
	for _, name := range []string{"docs/three-ways.md", "docs/three-ways.uk.md"} {
		newReader(t, root).follow(readPage(name))
	}
}
