package inspect

import (
	"bytes"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"qauto-mcp/internal/words"
)

var sarifLevels = map[Severity]string{Error: sarif.LevelError, Warning: sarif.LevelWarning, Hint: sarif.LevelNote}

// WriteSARIF writes the findings for code scanning, which shows a result only if it is in a file.
// So each is put in source, on the line that declares its entry, or else on the first.
func (r Report) WriteSARIF(w io.Writer, version, source string) error {
	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(
		sarif.NewToolComponent().WithName("qauto-mcp inspect").WithVersion(version)))
	text, lines := sourceText(source), map[string]int{}
	for _, finding := range r.Findings {
		rule := rules[ruleIndex(finding.Rule)]
		run.AddRule(rule.Name).WithDescription(rule.Problem).
			WithHelp(sarif.NewMultiformatMessageString().WithText(rule.Fix)).
			WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(sarifLevels[rule.Severity]))

		if lines[finding.name] == 0 {
			lines[finding.name] = lineOf(text, finding.name)
		}
		location := sarif.NewLocationWithPhysicalLocation(sarif.NewPhysicalLocation().
			WithArtifactLocation(sarif.NewSimpleArtifactLocation(uriOf(source))).
			WithRegion(sarif.NewRegion().WithStartLine(lines[finding.name]))).
			AddLogicalLocation(sarif.NewLogicalLocation().WithFullyQualifiedName(finding.Where))
		found := oneLine(printable(words.Join(": ", finding.Where, finding.Detail)))
		run.CreateResultForRule(rule.Name).WithLevel(sarifLevels[finding.Severity]).AddLocation(location).
			WithMessage(sarif.NewTextMessage(words.Sentences(noLinks.Replace(found)+".", rule.Problem, rule.Fix)))
	}
	return writeJSON(w, sarif.NewReport().AddRun(run))
}

// noLinks keeps a server's text from becoming a link, which SARIF writes as [text](target).
var noLinks = strings.NewReplacer("](", "] (")

// sourceText is empty for a file that cannot be read, whose findings then go on its first line.
func sourceText(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	text, _ := readText(file)
	return text
}

// lineOf finds a name as JSON, Python, JavaScript and Go declare it.
func lineOf(text []byte, name string) int {
	declaration, err := regexp.Compile(`(?:[nN]ame"?\s*[:=]\s*["']|def |(?i:tool|prompt|resource)\(\s*["'])` +
		regexp.QuoteMeta(name) + `["'(]`)
	if err != nil {
		return 1
	}
	span := declaration.FindIndex(text)
	if span == nil {
		return 1
	}
	return 1 + bytes.Count(text[:span[1]], []byte("\n"))
}

// uriOf gives a path from the working directory if it can, because that is usually the repository's root.
func uriOf(path string) string {
	folder, _ := os.Getwd() // Without it the path stays as it is.
	if relative, err := filepath.Rel(folder, path); err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(path))}
	if filepath.IsAbs(path) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
