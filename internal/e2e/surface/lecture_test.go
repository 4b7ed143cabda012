package surface

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"qauto-mcp/internal/testkit"
)

// goBlocks returns the Go code of the page for students: the excerpts, and the one whole file.
func goBlocks() (excerpts []string, file string) {
	page := string(must(os.ReadFile(root + "docs/from-python.md")))
	for _, block := range regexp.MustCompile("(?s)```go\r?\n(.*?)```").FindAllStringSubmatch(page, -1) {
		if strings.HasPrefix(block[1], "package ") {
			file = block[1]
		} else {
			excerpts = append(excerpts, block[1])
		}
	}
	return excerpts, file
}

func TestTheExcerptsForStudentsAreInTheCode(t *testing.T) {
	oneLine := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	var code string
	for _, path := range must(filepath.Glob(root + "internal/*/*.go")) {
		code += oneLine(string(must(os.ReadFile(path))))
	}
	excerpts, _ := goBlocks()
	if len(excerpts) == 0 {
		t.Error("no excerpt was found")
	}
	for _, excerpt := range excerpts {
		for part := range strings.SplitSeq(excerpt, "...") {
			if !strings.Contains(code, oneLine(part)) {
				t.Errorf("the code no longer has: %s", part)
			}
		}
	}
}

func TestOneFileAddsATool(t *testing.T) {
	t.Parallel()
	testkit.OnlyLarge(t)
	_, source := goBlocks()
	folder := t.TempDir()
	file, overlay := filepath.Join(folder, "count.go"), filepath.Join(folder, "overlay.json")
	replacement := fmt.Sprintf(`{"Replace":{"internal/tools/count.go":%q}}`, file)
	for path, content := range map[string]string{file: source, overlay: replacement} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.Command("go", "run", "-overlay", overlay, "./cmd/qauto-mcp", "call", "count_cars", "mileage=50000",
		"--database", filepath.Join(folder, "garage.db"), "--env-file", os.DevNull)
	command.Dir = root
	if printed, err := command.CombinedOutput(); err != nil || !strings.Contains(string(printed), `"data": 0`) {
		t.Errorf("%v\n%s", err, printed)
	}
}
