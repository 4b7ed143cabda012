package models

import (
	"fmt"
	"testing"
)

func TestRoundIsATills(t *testing.T) {
	for value, want := range map[float64]float64{1.005: 1.01, 2.675: 2.68, 1.0049: 1, 999999.995: 1000000, 37.85411784: 37.85, -1.005: -1.01} {
		if got := Round(value, 2); got != want {
			t.Errorf("Round(%v) = %v, want %v", value, got, want)
		}
	}
}

func TestSecretsAreMaskedAtAnyDepth(t *testing.T) {
	for document, want := range map[string]string{
		`{"a":[{"oldPassword":"x","Set-Cookie":["y"]}],"SID":1,"email":"e"}`: `{"SID":"***","a":[{"Set-Cookie":"***","oldPassword":"***"}],"email":"e"}`,
		`{"password":"x`: "(14 bytes, not JSON)",
	} {
		if got := MaskJSON([]byte(document)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if printed := fmt.Sprintf("%v %+[1]v", Caller{Account: "a", Password: "p", SID: "s"}); printed != "a a" {
		t.Errorf("a caller prints as %s", printed)
	}
}

func TestShortenCountsCharacters(t *testing.T) {
	if got := Shorten("пробіг", 4) + Shorten("пробіг", 6); got != "проб…пробіг" {
		t.Error(got)
	}
}
