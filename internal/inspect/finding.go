package inspect

import (
	_ "embed"
	"slices"

	"github.com/pelletier/go-toml/v2"
)

// Severity says how much a finding matters.
type Severity string

// An Error is what some host refuses, a Warning is what misleads a model, and a Hint is what could be better.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Hint    Severity = "hint"
)

// Severities lists them from the most serious.
func Severities() []Severity { return []Severity{Error, Warning, Hint} }

func (s Severity) rank() int { return slices.Index(Severities(), s) }

// AtLeast reports whether s is as serious as level, or more so.
func (s Severity) AtLeast(level Severity) bool { return s.rank() <= level.rank() }

// Finding is one thing that an author should mend.
type Finding struct {
	// Rule is a stable name for the kind of finding.
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Where    string   `json:"where"`
	// Detail is what was found there, if the place alone does not show it.
	Detail  string `json:"detail,omitempty"`
	Problem string `json:"problem"`
	Fix     string `json:"fix"`
	// These are the parts of Where.
	noun, name, path string
}

// rule is one entry of rules.toml.
type rule struct {
	Name, Problem, Fix string
	Severity           Severity
	AlsoInOutput       bool
}

//go:embed rules.toml
var rulesFile []byte

var rules = readRules()

func readRules() []rule {
	var file struct{ Rules []rule }
	_ = toml.Unmarshal(rulesFile, &file) // embedded, and checked by the tests
	return file.Rules
}

func ruleIndex(name string) int {
	return slices.IndexFunc(rules, func(r rule) bool { return r.Name == name })
}

// RuleNames returns the name of each rule.
func RuleNames() []string {
	var names []string
	for _, rule := range rules {
		names = append(names, rule.Name)
	}
	return names
}
