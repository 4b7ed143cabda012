package secret

import (
	"slices"
	"strings"
)

// Mask stands where a secret was.
const Mask = "***"

// shortestKnown is the length of QAuto's shortest password. A shorter text could be a part of any word.
const shortestKnown = 8

// MaskKnown masks these secrets wherever they stand, because a backend may quote what it was sent.
func MaskKnown(text string, secrets ...string) string {
	// The longest goes first, in case it holds another.
	longestFirst := func(a, b string) int { return len(b) - len(a) }
	for _, secret := range slices.SortedFunc(slices.Values(secrets), longestFirst) {
		if len(secret) >= shortestKnown {
			text = strings.ReplaceAll(text, secret, Mask)
		}
	}
	return text
}
