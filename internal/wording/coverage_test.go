package wording

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A fact that has no words would reach the user as an internal error, or not at all.
func TestEveryViolationAndNoteHasWords(t *testing.T) {
	declared := regexp.MustCompile(`\b([A-Z]\w+) struct ?\{\s+(?:violation|note)\b`)
	ours := sourceOf(t, ".")
	facts := declared.FindAllStringSubmatch(sourceOf(t, "../logbook"), -1)
	for _, fact := range facts {
		if !regexp.MustCompile(`\blogbook\.` + fact[1] + `\b`).MatchString(ours) {
			t.Errorf("logbook.%s has no words", fact[1])
		}
	}
	if len(facts) < 30 {
		t.Errorf("only %d violations and notes were found", len(facts))
	}
}

func sourceOf(t *testing.T, folder string) string {
	var source strings.Builder
	files, _ := filepath.Glob(filepath.Join(folder, "*.go"))
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasSuffix(file, "_test.go") {
			source.Write(content)
		}
	}
	return source.String()
}
