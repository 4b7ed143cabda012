package surface

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"qauto-mcp/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func TestTheREADMEsCommandsWork(t *testing.T) {
	for _, name := range []string{"README.md", "README.uk.md"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			newReader(t, root).follow(strings.ReplaceAll(readPage(name), "go test ./...\n", "")) // this is it
		})
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	code := regexp.MustCompile("(?s)```.*?```")
	glob := func(pattern string) []string { return must(filepath.Glob(root + pattern)) }
	for _, page := range slices.Concat(glob("*.md"), glob("docs/*.md"), glob("examples/*/*.md")) {
		prose := code.ReplaceAllString(string(must(os.ReadFile(page))), "")
		for _, match := range link.FindAllStringSubmatch(prose, -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			text, err := os.ReadFile(target)
			heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(match[2], "-", `[^\pL\d]+`))
			if err != nil || match[2] != "" && !heading.Match(text) {
				t.Errorf("%s: %s leads nowhere", page, match[0])
			}
		}
	}
}
