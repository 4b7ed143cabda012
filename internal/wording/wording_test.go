package wording

import "testing"

func TestShortenCountsCharacters(t *testing.T) {
	if got := Shorten("пробіг", 4) + Shorten("пробіг", 6); got != "проб…пробіг" {
		t.Error(got)
	}
}
