package api

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

const rulesPage = "../../resources/api_rules.md"

func TestRulesPageHasEveryRoute(t *testing.T) {
	page := readFile(t, rulesPage)
	for _, route := range new(API).routes() {
		if line := strings.Replace(route.pattern, "/api", "", 1); !strings.Contains(page, "`"+line+"`") {
			t.Errorf("%s does not have %s", rulesPage, line)
		}
	}
}

// TestRulesPageHasEveryMessage finds the messages in the source, where a long one may be in two parts. Their
// placeholders match any text.
func TestRulesPageHasEveryMessage(t *testing.T) {
	page := readFile(t, rulesPage)
	message := regexp.MustCompile(`\b(?:badRequest|notFound|refuse|unavailable)\((?:http\.\w+,)?\s*("(?:[^"\\]|\\.)*")`)
	joint := regexp.MustCompile(`"\s*\+\s*"`)
	placeholder := regexp.MustCompile(`%[sdq]`)
	files, err := filepath.Glob("*.go")
	must(t, err)

	found := 0
	for _, file := range append(files, "../store/errors.go") {
		if strings.HasSuffix(file, "_test.go") {
			continue
		}
		for _, call := range message.FindAllStringSubmatch(joint.ReplaceAllString(readFile(t, file), ""), -1) {
			format, err := strconv.Unquote(call[1])
			must(t, err)
			quoted := "`" + placeholder.ReplaceAllString(regexp.QuoteMeta(format), "[^`\n]+") + "`"
			found++
			if !regexp.MustCompile(quoted).MatchString(page) {
				t.Errorf("%s does not have %q of %s", rulesPage, format, file)
			}
		}
	}
	if found < 50 {
		t.Errorf("only %d messages were found in the source", found)
	}
}
