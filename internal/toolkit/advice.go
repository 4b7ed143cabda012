package toolkit

import (
	"slices"
	"strings"
)

// No text may send a model to a tool or prompt that is not offered. These functions see only our own sentences,
// never a reply's message: that may quote a user, whose words are not ours to edit.

// Describe returns a description, or the instructions, without the sentences that name what is not offered.
// The first sentence always stays, because it says what the thing is.
func (k *Kit) Describe(text string) string {
	if !k.mentionsWhatIsOff(text) {
		return text
	}
	var lines []string
	for i, line := range strings.Split(text, "\n") {
		var kept string
		for j, sentence := range strings.SplitAfter(line, ". ") {
			if i+j == 0 || !k.mentionsWhatIsOff(sentence) {
				kept += sentence
			}
		}
		if kept != "" || line == "" {
			lines = append(lines, strings.TrimSpace(kept))
		}
	}
	return strings.Join(lines, "\n")
}

// usable returns the advice that a caller can follow, with a space before each sentence.
func (k *Kit) usable(advice []string) (text string) {
	for _, sentence := range advice {
		if !k.mentionsWhatIsOff(sentence) {
			text += " " + sentence
		}
	}
	return text
}

func (k *Kit) mentionsWhatIsOff(text string) bool {
	return slices.ContainsFunc(k.Tools, func(tool Tool) bool { return !k.offers(tool.Spec) && strings.Contains(text, tool.Name) }) ||
		slices.ContainsFunc(k.Prompts, func(prompt Prompt) bool { return !k.includes(prompt.Toolset) && strings.Contains(text, prompt.Name) })
}
