package surface

import (
	"os"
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
	// All the tests would take minutes. These are the ones that look at every tool.
	const affected = "go test ./internal/e2e/surface ./internal/e2e/scenarios ./internal/server ./internal/cli"
	newReader(t, copyOf(t, root)).follow(strings.ReplaceAll(homework, "go test ./...", affected))
}
