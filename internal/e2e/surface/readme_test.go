package surface

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"qauto-mcp/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// In a console block, a line that is no command must be in the last command's output.
func TestTheREADMEsCommandsWork(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```(?:sh|console)\r?\n(.*?)```")
	for _, name := range []string{"README.md", "README.uk.md", "docs/from-python.md"} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			home, ran := testkit.Home(t), 0
			var output string
			for _, block := range blocks.FindAllStringSubmatch(string(must(os.ReadFile(root+name))), -1) {
				for line := range strings.Lines(block[1]) {
					var command *exec.Cmd
					switch words := strings.Fields(strings.TrimPrefix(line, "$ ")); {
					case words[0] == "qauto-mcp":
						command = testkit.Command(t, home, words[1:]...)
						command.Dir = home["HOME"]
					case strings.HasPrefix(line, "go run "):
						command = exec.Command("go", words[1:]...)
						command.Dir = root
					case strings.TrimSpace(line) == "go test ./...": // this is it
						continue
					default:
						testkit.Contains(t, output, strings.TrimSuffix(strings.TrimSpace(line), " ..."))
						continue
					}
					printed, err := command.CombinedOutput()
					if output = string(printed); err != nil {
						t.Errorf("%s%v\n%s", line, err, output)
					}
					ran++
				}
			}
			if ran == 0 {
				t.Error("no command was found")
			}
		})
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	for _, page := range append(must(filepath.Glob(root+"*.md")), must(filepath.Glob(root+"docs/*.md"))...) {
		for _, match := range link.FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			text, err := os.ReadFile(target)
			heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(match[2], "-", `\W+`))
			if err != nil || match[2] != "" && !heading.Match(text) {
				t.Errorf("%s: %s leads nowhere", page, match[0])
			}
		}
	}
}
